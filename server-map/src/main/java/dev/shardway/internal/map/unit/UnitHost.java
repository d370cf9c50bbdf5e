package dev.shardway.internal.map.unit;

import com.google.protobuf.Message;
import dev.shardway.game.Point;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.SceneInfo;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a unit needs of its scene. */
public interface UnitHost {
  /** The owner that the store names for the scene's characters. */
  InstanceId id();

  SceneKey key();

  SceneInfo info();

  SceneSummary summary();

  Space space();

  ClusterConfig config();

  /** Where the character appears, if it belongs in this scene. */
  Optional<Point> entranceFor(CharacterRecord character);

  /** What watchers are told of the character, but for its entity id. It may add components. */
  EntityInfo.Builder dress(UnitId id, CharacterRecord character, Components components);

  /** Refuses if the scene takes no more characters. */
  void checkOpen();

  /** Answers a client's request to go elsewhere, or to list the lines. It waits. */
  Message travel(Unit unit, Message request);

  /** After each change of the unit's phase. */
  void changed(Unit unit, Phase former);

  /**
   * What the entity's client has not been sent, since it was between two regions, or its region
   * moved.
   */
  default List<Message> broadcastsSince(PackedCrossing crossing, Entity entity) {
    return List.of();
  }

  /** A client has been without a view for so long, and may not want to wait for the next tick. */
  default void viewResumed(Duration gap) {}
}
