package dev.shardway.internal.map.handover;

import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.map.space.EntityIds;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.map.unit.UnitHost;
import dev.shardway.internal.proto.PackedScene;
import dev.shardway.proto.ErrorCode;
import java.time.Instant;
import java.util.Optional;

/** A scene that takes hand-overs, as {@link Handover} sees it. */
public interface Receiver {
  UnitHost host();

  /** Whose edition reads what arrives. */
  GameActor reader();

  /** Refuses if the scene should not be given anything more by that one. */
  void checkAccepts(InstanceId source);

  Optional<Unit> unit(UnitId character);

  /** The character's unit, or else a new seat for it, whatever the scene's capacity. */
  Unit seat(UnitId character);

  /** Whether this is an empty scene, which another is moving into. */
  boolean isSuccessor();

  /** A reading of the moving scene's clock, which has gone on since. */
  void followClock(Instant reading);

  /** Returns false if it has been given the scene before. */
  boolean adopt(PackedScene scene, Components components);

  /** All of the moving scene is here. */
  void begin();

  /** The source will not move in. */
  void calledOff(InstanceId source);

  /** A successor gives the same one until it has begun. */
  default ReadAhead readAhead() {
    return new ReadAhead();
  }

  /** Refuses unless the scene is a region. */
  default Frontier frontier() {
    throw new Refusal(ErrorCode.UNAVAILABLE, "that scene is no region");
  }

  /** Takes what {@link Cargo#pack} gave. A repeat changes nothing. */
  default void unpack(PackedScene scene) {
    if (adopt(scene, Parcel.read(scene.getComponents(), reader()))) {
      EntityIds ids = host().space().world().ids();
      ids.continueFrom(scene.getHighestEntityId(), scene.getEntityIdsList(), reader().now());
    }
  }
}
