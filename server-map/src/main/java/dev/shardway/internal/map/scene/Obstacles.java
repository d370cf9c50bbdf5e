package dev.shardway.internal.map.scene;

import dev.shardway.game.Component;
import dev.shardway.game.Point;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.map.handover.Points;
import dev.shardway.internal.map.space.Rerouting;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.nav.Box;
import dev.shardway.internal.proto.PackedObstacle;
import dev.shardway.internal.proto.PackedObstacles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A scene's obstacles by name. They are mirrored in two of its components, and so are moved and
 * saved with it. Those that the game did not name are not saved: what would take them away again,
 * an entity or a scheduled message, is not saved either.
 */
public final class Obstacles {
  private static final int MAX_COUNT = 1024;
  private static final int MAX_NAME = 64;
  private static final String UNNAMED = "#";
  private static final Component<PackedObstacles> SAVED =
      Component.of("shardway-obstacles", PackedObstacles.getDefaultInstance()).saved();
  private static final Component<PackedObstacles> UNSAVED =
      Component.of("shardway-unnamed-obstacles", PackedObstacles.getDefaultInstance());

  private final Space space;
  private final SceneState state;
  private final Actor scene;
  private final Map<String, Box> boxes = new HashMap<>(0);
  private Runnable changes = () -> {};

  Obstacles(Space space, SceneState state, Actor scene) {
    this.space = space;
    this.state = state;
    this.scene = scene;
    state.onRestored(this::restore);
  }

  public boolean has(String name) {
    return boxes.containsKey(name);
  }

  /** The listener hears when one has come or gone. */
  void onChange(Runnable listener) {
    changes = listener;
  }

  PackedObstacles packAll() {
    return PackedObstacles.newBuilder()
        .addAllObstacles(state.components().get(SAVED).getObstaclesList())
        .addAllObstacles(state.components().get(UNSAVED).getObstaclesList())
        .build();
  }

  /** Returns its name, which is made up if {@code given} is null. */
  public String add(@Nullable String given, Point corner, Point opposite) {
    state.checkChangeable();
    Box box = new Box(corner, opposite);
    long number = given == null ? nextNumber() : 0;
    String name = given == null ? UNNAMED + number : checked(given);
    if (boxes.size() == MAX_COUNT && !has(name)) {
      throw new IllegalStateException("a scene may have " + MAX_COUNT + " obstacles");
    }
    PackedObstacle.Builder packed =
        PackedObstacle.newBuilder()
            .setName(name)
            .addAllCorners(Points.floatsOf(List.of(corner, opposite)));
    // First, since the scene's components may have no room for it.
    state
        .components()
        .set(homeOf(name), without(name).addObstacles(packed).setLastNumber(number).build());
    Box former = boxes.put(name, box);
    space.pathfinder().block(box);
    if (former != null) {
      space.pathfinder().unblock(former);
    }
    Rerouting.around(box, space, scene.now());
    if (former != null) {
      Rerouting.through(former, space, scene.now());
    }
    changes.run();
    return name;
  }

  public void remove(String name) {
    state.checkChangeable();
    Box box = boxes.remove(name);
    if (box != null) {
      state.components().set(homeOf(name), without(name).build());
      space.pathfinder().unblock(box);
      Rerouting.through(box, space, scene.now());
      changes.run();
    }
  }

  /** The scene's components have come from the store, or from another Map. */
  private void restore() {
    boxes.values().forEach(space.pathfinder()::unblock);
    boxes.clear();
    for (PackedObstacle packed : packAll().getObstaclesList()) {
      List<Point> corners = Points.pointsOf(packed.getCornersList());
      Box box = new Box(corners.getFirst(), corners.getLast());
      boxes.put(packed.getName(), box);
      space.pathfinder().block(box);
    }
    changes.run();
  }

  /** By the clock, so that a name which a saved component holds never finds a later obstacle. */
  private long nextNumber() {
    long last = state.components().get(UNSAVED).getLastNumber();
    return Math.max(last + 1, scene.strand().clock().instant().toEpochMilli());
  }

  private PackedObstacles.Builder without(String name) {
    PackedObstacles all = state.components().get(homeOf(name));
    PackedObstacles.Builder rest = all.toBuilder().clearObstacles();
    all.getObstaclesList().stream()
        .filter(each -> !each.getName().equals(name))
        .forEach(rest::addObstacles);
    return rest;
  }

  private static Component<PackedObstacles> homeOf(String name) {
    return name.startsWith(UNNAMED) ? UNSAVED : SAVED;
  }

  private static String checked(String name) {
    if (name.isEmpty() || name.length() > MAX_NAME || name.startsWith(UNNAMED)) {
      throw new IllegalArgumentException(
          "an obstacle's name has 1 to "
              + MAX_NAME
              + " characters, and does not begin with "
              + UNNAMED);
    }
    return name;
  }
}
