package dev.shardway.internal.map;

import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.entity.ComponentException;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.nav.Point;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.world.Entity;
import dev.shardway.proto.ErrorCode;
import java.util.List;
import org.bson.BsonDocument;

/** A character while a unit owns it: its place in the world, its components, and its saving. */
final class Avatar {
  final Ownership ownership;
  final Components components;
  final Entity entity;

  private final Unit unit;
  private Point savedPosition;

  /** Puts the character in the unit's scene. */
  Avatar(Unit unit, CharacterRecord owned, Components components) {
    Scene scene = unit.scene;
    this.unit = unit;
    this.components = components;
    ownership = new Ownership(unit, owned);
    savedPosition =
        owned.position().isEmpty() || !owned.map().equals(scene.terrain.name())
            ? scene.terrain.spawn()
            : scene
                .pathfinder
                .nearest(Terrain.point(owned.position()))
                .orElse(scene.terrain.spawn());
    entity = scene.world.add(unit.unitId(), savedPosition, unit.now());
  }

  /** Claims the character from the store. It waits. */
  static Avatar load(Unit unit) {
    CharacterRecord stored = Ownership.readClaimable(unit);
    // Before the claim, so that a build which cannot read the character leaves it as it was.
    Components components = componentsOf(unit, stored);
    return new Avatar(unit, Ownership.claim(unit, stored), components);
  }

  static Components componentsOf(Unit unit, CharacterRecord record) {
    try {
      return Components.load(unit.scene.process.rules().components(), record.components());
    } catch (ComponentException e) {
      unit.loop()
          .incidents()
          .count("a character cannot be loaded", unit.unitId() + ": " + e.getMessage());
      throw new Refusal(ErrorCode.STORED_BY_NEWER_BUILD, "this build cannot read the character");
    }
  }

  /** The stored form, as it would be in the given place. */
  BsonDocument storedAt(String map, Point at) {
    return ownership.record().with(map, List.of(at.x(), at.y(), at.z()), components.toStored());
  }

  void autosave() {
    if (!ownership.isWriting() && (components.isDirty() || !position().equals(savedPosition))) {
      ownership.save(stored(), components::markDirty);
    }
  }

  /** Leaves the world, and waits until the store has the character, however long that takes. */
  void release() {
    unit.scene.world.remove(entity);
    ownership.release(stored());
  }

  private BsonDocument stored() {
    savedPosition = position();
    return storedAt(unit.scene.terrain.name(), savedPosition);
  }

  private Point position() {
    return entity.walk().positionAt(unit.now());
  }
}
