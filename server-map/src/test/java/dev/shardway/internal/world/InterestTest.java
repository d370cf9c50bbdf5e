package dev.shardway.internal.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.nav.Point;
import dev.shardway.internal.records.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replays what each watcher is told, and compares it with a check of every pair. */
class InterestTest {
  private static final float RADIUS = 40;
  private static final float CELL = RADIUS / 2;
  private static final long TICK = 250_000_000;

  private final World world = new World(RADIUS);
  private final List<Entity> entities = new ArrayList<>();
  private final Map<Entity, Watcher> watchers = new LinkedHashMap<>();
  private final Map<Watcher, Map<Entity, Walk>> views = new HashMap<>();
  private Random random;
  private long now = -100 * TICK;
  private long lastId;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void everyViewEqualsTheBruteForceModel(long seed) {
    random = new Random(seed);
    long pairs = 0;
    for (int tick = 0; tick < 300; tick++) {
      for (int change = random.nextInt(12); change > 0; change--) {
        changeSomething();
      }
      now += TICK;
      world.tick(now, this::replay);
      watchers.forEach(this::compare);
      pairs += views.values().stream().mapToInt(Map::size).sum();
    }
    assertThat(pairs).isGreaterThan(10_000);

    entities.forEach(world::remove);
    world.tick(now, _ -> {});
    assertThat(world.cellCount()).isZero();
  }

  private void changeSomething() {
    int dice = entities.size() < 40 ? 0 : random.nextInt(20);
    if (dice == 0) {
      entities.add(world.add(new UnitId(++lastId), somewhere(), now));
    }
    Entity entity = dice == 0 ? entities.getLast() : entities.get(random.nextInt(entities.size()));
    switch (dice) {
      case 0, 1, 2 -> {
        views.remove(watchers.get(entity));
        Watcher watcher = new Watcher(++lastId, random.nextBoolean());
        watchers.put(entity, watcher);
        views.put(watcher, new HashMap<>());
        world.watch(entity, watcher);
      }
      case 3 -> {
        views.remove(watchers.remove(entity));
        world.unwatch(entity);
      }
      case 4 -> {
        views.remove(watchers.remove(entity));
        entities.remove(entity);
        world.remove(entity);
      }
      case 5, 6 -> world.move(entity, Walk.standing(somewhere(), now));
      default -> {
        var waypoints = Stream.generate(this::somewhere).limit(1 + random.nextInt(7));
        List<Point> points =
            Stream.concat(Stream.of(entity.walk().positionAt(now)), waypoints).toList();
        world.move(entity, new Walk(points, now, 5 + random.nextInt(100)));
      }
    }
  }

  /** Often on the edge of a cell. */
  private Point somewhere() {
    return random.nextInt(5) == 0
        ? new Point(CELL * random.nextInt(-5, 5), 0, CELL * random.nextInt(-5, 5))
        : new Point(
            random.nextFloat(-110, 110), random.nextFloat(-5, 5), random.nextFloat(-110, 110));
  }

  private void replay(Audience audience) {
    for (Watcher watcher : audience.watchers()) {
      Map<Entity, Walk> view = views.get(watcher);
      for (Group group : audience.entering()) {
        group
            .members()
            .forEach(
                entity ->
                    assertThat(view.put(entity, entity.walk())).as("announced twice").isNull());
      }
      for (Group group : audience.staying()) {
        group
            .changed()
            .forEach(
                entity ->
                    assertThat(view.put(entity, entity.walk()))
                        .as("updated unannounced")
                        .isNotNull());
      }
      for (Group group : audience.leaving()) {
        group
            .members()
            .forEach(
                entity -> assertThat(view.remove(entity)).as("removed unannounced").isNotNull());
      }
    }
  }

  private void compare(Entity self, Watcher watcher) {
    Map<Entity, Walk> view = views.get(watcher);
    Point here = self.walk().positionAt(now);
    Set<Entity> expected =
        entities.stream()
            .filter(other -> areInNearCells(here, other.walk().positionAt(now)))
            .collect(Collectors.toSet());
    assertThat(view.keySet()).isEqualTo(expected);
    for (Entity other : entities) {
      Point there = other.walk().positionAt(now);
      float apart = Math.max(Math.abs(here.x() - there.x()), Math.abs(here.z() - there.z()));
      if (view.containsKey(other)
          ? apart > RADIUS + CELL || view.get(other) != other.walk()
          : apart < RADIUS) {
        throw new AssertionError(here + " has a wrong view of " + there);
      }
    }
  }

  private static boolean areInNearCells(Point one, Point other) {
    return Math.abs(Math.floor(one.x() / CELL) - Math.floor(other.x() / CELL)) <= 2
        && Math.abs(Math.floor(one.z() / CELL) - Math.floor(other.z() / CELL)) <= 2;
  }
}
