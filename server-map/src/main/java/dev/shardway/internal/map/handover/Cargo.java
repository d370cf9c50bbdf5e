package dev.shardway.internal.map.handover;

import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.proto.PackedScene;
import java.util.List;
import java.util.Optional;

/** A scene that moves whole, as {@link Handover} sees it. */
public interface Cargo {
  Space space();

  /** The scene's own. */
  Components components();

  /** For a saved scene, its lease and its present body. */
  Optional<Lease.Transfer> transfer();

  /** Those whose character is here, and can stand still now. The rest follow one by one. */
  List<Unit> idleUnits();

  /** Stops the tick, and all mail but the units'. */
  void freeze();

  void thaw();

  /** The start of {@link #pack}: all but the components and ids. */
  PackedScene.Builder depart();

  /** Its own monsters, NPCs and objects. */
  default List<Entity> others() {
    return space().world().entities().stream()
        .filter(entity -> !entity.isPlayer() && entity.isOwn())
        .toList();
  }

  /** After the commit: ends the scene's own part, and returns all of it but its lease. */
  default PackedScene.Builder pack() {
    World world = space().world();
    return depart()
        .setComponents(Parcel.pack(components()))
        .setHighestEntityId(world.ids().highest())
        .addAllEntityIds(world.ids().promised())
        .addAllEntityIds(
            world.entities().stream()
                .filter(Entity::isOwn)
                .map(entity -> entity.id().value())
                .toList());
  }
}
