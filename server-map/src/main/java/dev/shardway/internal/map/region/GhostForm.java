package dev.shardway.internal.map.region;

import static dev.shardway.internal.map.handover.Points.floatsOf;
import static dev.shardway.internal.map.handover.Points.pointsOf;

import com.google.protobuf.ByteString;
import dev.shardway.game.Component;
import dev.shardway.game.Point;
import dev.shardway.game.Viewers;
import dev.shardway.internal.entity.ComponentException;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.map.handover.Parcel;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Walk;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.proto.PackedGhost;
import dev.shardway.internal.proto.PackedMotion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a ghost has of its entity, and how that is sent. */
public final class GhostForm {
  private static final String UNREADABLE = "a ghost's component could not be read";

  private GhostForm() {}

  /** What is saved and private, such as a bag, is large, and changes only where it is owned. */
  public static boolean has(Component<?> component) {
    return !component.name().startsWith(Components.RESERVED)
        && (!component.isSaved()
            || component.viewers() == Viewers.WATCHERS
            || component.name().equals(dev.shardway.game.Entity.DETAILS.name()));
  }

  static PackedGhost.Builder whole(Entity entity, long now) {
    PackedGhost.Builder packed =
        named(entity)
            .setEpoch(entity.epoch())
            .setTraits(traitsOf(entity))
            .setMotion(motionOf(entity, now));
    entity
        .components()
        .forEach(
            (component, _) -> {
              if (has(component)) {
                packed.putComponents(component.name(), entity.components().carried(component));
              }
            });
    return packed;
  }

  static PackedGhost.Builder named(Entity entity) {
    return PackedGhost.newBuilder()
        .setId(entity.info().getEntityId())
        .setBroadcastCount(entity.broadcastCount());
  }

  static PackedGhost.Traits traitsOf(Entity entity) {
    return PackedGhost.Traits.newBuilder()
        .setInfo(entity.info())
        .setRowSpeed(entity.level1Info().getSpeed())
        .addAllLayers(entity.layers())
        .setIsImportant(entity.isImportant())
        .addAllHome(floatsOf(List.of(entity.home())))
        .build();
  }

  static PackedGhost.Motion motionOf(Entity entity, long now) {
    Walk walk = entity.walk();
    PackedGhost.Motion.Builder motion =
        PackedGhost.Motion.newBuilder().addAllWalk(floatsOf(walk.rest(now)));
    Parcel.steeredOf(entity, now)
        .ifPresentOrElse(
            motion::setSteered,
            () ->
                motion
                    .setSpeed(walk.speed())
                    .setIsSlide(entity.isSliding(now))
                    .setHeading(entity.heading(now))
                    .setIsTurned(entity.isTurned()));
    return motion.build();
  }

  /** {@link #update} must follow. */
  static Entity add(PackedGhost whole, World world, long then) {
    PackedGhost.Traits traits = whole.getTraits();
    return world.addGhost(
        traits.getInfo().toBuilder().setSpeed(traits.getRowSpeed()).build(),
        pointsOf(whole.getMotion().getWalkList()).getFirst(),
        pointsOf(traits.getHomeList()).getFirst(),
        then);
  }

  /** {@code then} is when the news was written. */
  static void update(Entity ghost, PackedGhost news, World world, GameActor reader, long then) {
    if (news.hasTraits()) {
      PackedGhost.Traits traits = news.getTraits();
      world.describe(ghost, traits.getInfo().toBuilder());
      world.setImportant(ghost, traits.getIsImportant());
      if (!ghost.layers().equals(Set.copyOf(traits.getLayersList()))) {
        world.showTo(ghost, traits.getLayersList());
      }
    }
    if (news.hasMotion()) {
      move(ghost, news.getMotion(), world, then);
    }
    Map<String, ByteString> components = news.getComponentsMap();
    if (news.getEpoch() != 0) {
      ghost.setEpoch(news.getEpoch());
      Map<String, ByteString> all = new HashMap<>(components);
      ghost.components().forEach((former, _) -> all.putIfAbsent(former.name(), ByteString.EMPTY));
      components = all;
    }
    components.forEach((name, value) -> take(ghost, name, value, world, reader));
    broadcast(ghost, news, world, reader);
  }

  static void broadcast(Entity ghost, PackedGhost news, World world, GameActor reader) {
    ghost.setBroadcastCount(news.getBroadcastCount() - news.getBroadcastsCount());
    if (news.getBroadcastsCount() > 0) {
      Packing.unpackAll(news.getBroadcastsList(), reader).forEach(each -> world.shout(ghost, each));
    }
  }

  private static void move(Entity ghost, PackedGhost.Motion motion, World world, long then) {
    List<Point> points = pointsOf(motion.getWalkList());
    if (motion.hasSteered()) {
      PackedMotion.Steered steered = motion.getSteered();
      world.steer(
          ghost, points.getFirst(), Parcel.steeringOf(steered), then - steered.getAgeNanos());
      return;
    }
    world.move(
        ghost,
        motion.getIsSlide()
            ? Walk.sliding(points, then, motion.getSpeed())
            : new Walk(points, then, motion.getSpeed()));
    ghost.restore(motion.getHeading(), motion.getIsTurned(), -1, points.getFirst());
  }

  /** One that this edition lacks is told again after the reload that brings it. */
  private static void take(
      Entity ghost, String name, ByteString value, World world, GameActor reader) {
    Component<?> component = reader.edition().components().get(name);
    try {
      if (component != null && ghost.components().takeCarried(component, value)) {
        world.changed(ghost, component);
      }
    } catch (ComponentException e) {
      reader.loop().incidents().count(UNREADABLE, reader + ": " + e.getMessage());
    }
  }
}
