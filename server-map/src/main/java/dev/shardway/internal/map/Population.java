package dev.shardway.internal.map;

import static dev.shardway.game.Entity.DETAILS;

import dev.shardway.game.Point;
import dev.shardway.game.UnitId;
import dev.shardway.internal.design.ClassRow;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.design.MonsterRow;
import dev.shardway.internal.design.SpawnRule;
import dev.shardway.internal.design.TeleporterRow;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.wire.Moves;
import dev.shardway.internal.world.Entity;
import dev.shardway.proto.Details;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.EntityKind;

/** Turns the rows of the design tables into entities. */
final class Population {
  private Population() {}

  /** Adds a new scene's teleporters, NPCs and monsters. */
  static void fill(Scene scene) {
    Design design = scene.design();
    for (TeleporterRow row : design.teleporters()) {
      if (scene.terrain.spots().containsKey(row.at())) {
        var look = look(EntityKind.TELEPORTER, row.id(), row.name(), 0);
        scene.world.add(look, new Components(), scene.terrain.spot(row.at()).centre(), scene.now());
      }
    }
    for (SpawnRule rule : design.spawnRules()) {
      for (int i = 0; i < rule.count() && scene.terrain.spots().containsKey(rule.point()); i++) {
        Entity monster =
            addMonster(
                scene, design.monster(rule.monster()).orElseThrow(), scene.scatter(rule.point()));
        scene.wanderers.add(monster, rule.wander(), scene.now());
      }
    }
  }

  /** A character whose class has left the table plays as the first. */
  static Entity addPlayer(
      Scene scene, UnitId id, CharacterRecord character, Components components, Point at) {
    Design design = scene.design();
    ClassRow row = design.characterClass(character.classId()).orElse(design.classes().getFirst());
    if (!components.has(DETAILS)) {
      components.set(DETAILS, details(1, row.health(), row.attack(), row.defence()));
    }
    var look =
        look(EntityKind.PLAYER, row.id(), character.name(), row.speed()).setCharacterId(id.value());
    return scene.world.add(look, components, at, scene.now());
  }

  static Entity addMonster(Scene scene, MonsterRow row, Point at) {
    Components components = new Components();
    components.set(DETAILS, details(row.level(), row.health(), row.attack(), row.defence()));
    EntityKind kind = row.kind() == MonsterRow.Kind.NPC ? EntityKind.NPC : EntityKind.MONSTER;
    return scene.world.add(
        look(kind, row.id(), row.name(), row.speed()), components, at, scene.now());
  }

  private static EntityInfo.Builder look(EntityKind kind, int row, String name, float speed) {
    return EntityInfo.newBuilder()
        .setKind(kind)
        .setLook(row)
        .setName(name)
        .setSpeed(Moves.centimetres(speed));
  }

  private static Details details(int level, int health, int attack, int defence) {
    return Details.newBuilder()
        .setLevel(level)
        .putAttributes("health", health)
        .putAttributes("attack", attack)
        .putAttributes("defence", defence)
        .build();
  }
}
