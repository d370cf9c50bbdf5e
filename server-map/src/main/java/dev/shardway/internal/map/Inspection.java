package dev.shardway.internal.map;

import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.internal.proto.EntitySighting;
import dev.shardway.internal.proto.Map_Outline;
import dev.shardway.internal.proto.Map_Scenes;
import dev.shardway.internal.proto.Scene_Snapshot;
import dev.shardway.internal.proto.Unit_Whereabouts;
import dev.shardway.internal.world.Entity;
import dev.shardway.proto.ErrorCode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Answers the admin API's questions. */
final class Inspection {
  /** Keeps a snapshot's cost well within a tick. */
  private static final int MAX_ENTITIES = 2000;

  /** More might not fit in a message. */
  private static final int MAX_POLYGONS = 100_000;

  private Inspection() {}

  static Map_Scenes list(Collection<Scene> scenes) {
    return Map_Scenes.newBuilder()
        .addAllScenes(scenes.stream().map(scene -> scene.survey.summary()).toList())
        .build();
  }

  static Scene_Snapshot snapshot(Scene scene) {
    long now = scene.now();
    Collection<Entity> all = scene.world.entities();
    return Scene_Snapshot.newBuilder()
        .setScene(scene.survey.summary())
        .addAllEntities(
            Stream.concat(
                    all.stream().filter(Entity::isPlayer),
                    all.stream().filter(entity -> !entity.isPlayer()))
                .filter(entity -> !entity.isRemoved())
                .limit(MAX_ENTITIES)
                .map(entity -> sighting(entity, now))
                .toList())
        .build();
  }

  static Unit_Whereabouts whereabouts(Unit unit) {
    return Unit_Whereabouts.newBuilder()
        .setScene(unit.scene.survey.summary())
        .setEntity(sighting(unit.avatar().entity, unit.now()))
        .setConnected(unit.tether.isTied())
        .build();
  }

  /** For any thread. */
  static Map_Outline outline(Terrain terrain) {
    if (terrain.mesh().outlines().count() > MAX_POLYGONS) {
      throw new Refusal(ErrorCode.NOT_ALLOWED, "the map has over " + MAX_POLYGONS + " polygons");
    }
    Map_Outline.Builder outline = Map_Outline.newBuilder().setName(terrain.row().name());
    for (List<Point> corners : terrain.mesh().outlines().toList()) {
      Map_Outline.Polygon.Builder polygon = outline.addPolygonsBuilder();
      corners.forEach(at -> polygon.addCorners(at.x()).addCorners(at.y()).addCorners(at.z()));
    }
    return outline.build();
  }

  private static EntitySighting sighting(Entity entity, long now) {
    Point at = entity.walk().positionAt(now);
    return EntitySighting.newBuilder()
        .setId(entity.id().value())
        .setKind(entity.info().getKind().name().toLowerCase(Locale.ROOT))
        .setName(entity.info().getName())
        .setCharacter(entity.info().getCharacterId())
        .setX(at.x())
        .setY(at.y())
        .setZ(at.z())
        .build();
  }
}
