package dev.shardway.internal.map.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Point;
import dev.shardway.internal.entity.Components;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.G2C_Notice;
import dev.shardway.proto.M2C_Echo;
import dev.shardway.proto.SteerEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replays what each watcher is told, and compares it with a check of every pair. */
class InterestTest {
  private static final float RADIUS = 40;
  private static final float CELL = RADIUS / 2;
  private static final long TICK = 250_000_000;

  private final List<Entity> entities = new ArrayList<>();
  private final Map<Entity, Watcher> watchers = new LinkedHashMap<>();
  private final Map<Watcher, Map<Entity, Walk>> views = new HashMap<>();
  private final Map<Integer, Entity> holders = new HashMap<>();
  private final Set<Entity> shouted = new HashSet<>();
  private final Map<Watcher, Set<Entity>> heard = new HashMap<>();
  private World world;
  private int cap;
  private Random random;
  private long now = -100 * TICK;
  private long lastId;

  @ParameterizedTest
  @CsvSource({
    "1, 0, false", "2, 0, false", "3, 0, false", "4, 0, false", "5, 3, false", "6, 8, false",
        "7, 12, false", "8, 41, false",
    "9, 0, true", "10, 0, true", "11, 0, true", "12, 0, true", "13, 3, true", "14, 5, true",
        "15, 8, true", "16, 41, true"
  })
  void everyViewEqualsTheBruteForceModel(long seed, int cap, boolean hasLayers) {
    this.cap = cap;
    world = new World(RADIUS, cap, new EntityIds());
    random = new Random(seed);
    long pairs = 0;
    for (int tick = 0; tick < 300; tick++) {
      for (int change = random.nextInt(12); change > 0; change--) {
        changeSomething();
        if (hasLayers) {
          changeLayers();
        }
      }
      now += TICK;
      world.tick(now, this::replay);
      watchers.forEach(this::compare);
      shouted.clear();
      heard.clear();
      pairs += views.values().stream().mapToInt(Map::size).sum();
    }
    assertThat(pairs).isGreaterThan(hasLayers ? 5_000 : 10_000);

    entities.forEach(world::remove);
    world.tick(now, _ -> {});
    assertThat(world.cellCount()).isZero();
    assertThat(world.isStill()).as("no walker is left").isTrue();
  }

  @Test
  void theCapKeepsTheNearest() {
    world = new World(RADIUS, 4, new EntityIds());
    List<Entity> row = IntStream.range(0, 30).mapToObj(x -> add(new Point(30 - x, 0, 0))).toList();
    Watcher watcher = new Watcher(row.getLast(), 1, 1, false, 0);
    views.put(watcher, new HashMap<>());
    world.watch(watcher);
    world.tick(now, this::replay);
    assertThat(views.get(watcher)).containsOnlyKeys(row.subList(26, 30));

    world.move(row.getFirst(), Walk.standing(new Point(1, 0, 1), now));
    heard.clear();
    world.tick(now + TICK, this::replay);
    heard.clear();
    world.tick(now + 2 * TICK, this::replay);
    assertThat(views.get(watcher))
        .hasSize(4)
        .containsKey(row.getFirst())
        .doesNotContainKey(row.get(26));
  }

  @Test
  void theCapKeepsTheImportantFirstAndObjectsLast() {
    world = new World(RADIUS, 3, new EntityIds());
    Entity self = add(new Point(1, 0, 0));
    Entity chest =
        world.add(
            EntityInfo.newBuilder().setIsObject(true), new Components(), new Point(1, 0, 1), now);
    Entity player = add(new Point(20, 0, 0));
    add(new Point(21, 0, 0));
    Entity boss = add(new Point(39, 0, 0));
    world.setImportant(boss, true);
    Watcher watcher = new Watcher(self, 1, 2, false, 0);
    views.put(watcher, new HashMap<>());
    world.watch(watcher);

    world.tick(now, this::replay);

    assertThat(views.get(watcher)).containsOnlyKeys(self, player, boss).doesNotContainKey(chest);
  }

  @Test
  void anEntityThatCostsMoreThanTheBudgetHidesNoOther() {
    world = new World(RADIUS, 0, new EntityIds());
    Entity self = add(new Point(1, 0, 0));
    Entity boss = add(new Point(2, 0, 0));
    Entity friend = add(new Point(30, 0, 0));
    world.setImportant(boss, true);
    Watcher watcher = new Watcher(self, 1, 2, false, 4 << 10);
    views.put(watcher, new HashMap<>());
    world.watch(watcher);

    for (int tick = 0; tick < 8; tick++) {
      world.shout(boss, G2C_Notice.newBuilder().setText("!".repeat(5_000)).build());
      heard.clear();
      world.tick(now += TICK, this::replay);
    }

    assertThat(views.get(watcher)).containsOnlyKeys(self, friend);
  }

  @Test
  void anIdRestsBeforeItIsUsedAgain() {
    world = new World(RADIUS, 0, new EntityIds());
    Entity first = add(new Point(0, 0, 0));
    world.remove(first);
    world.tick(now, _ -> {});
    now += EntityIds.REST_NANOS - 1;
    assertThat(add(new Point(0, 0, 0)).id()).isNotEqualTo(first.id());
    now++;
    assertThat(add(new Point(0, 0, 0)).id()).isEqualTo(first.id());
  }

  @Test
  void aReportEndsAWalkThatWasNotDueForLong() {
    world = new World(RADIUS, 0, new EntityIds());
    Entity walker = add(new Point(1, 0, 1));
    world.move(walker, new Walk(List.of(new Point(1, 0, 1), new Point(2, 0, 1)), now, 0.01f));
    world.tick(now, _ -> {});
    assertThat(walker.isWalking()).isTrue();

    world.steer(walker, new Point(1, 0, 1), new Steering(0, 0, 0, 0, SteerEvent.IDLE), now);
    world.tick(now + TICK, _ -> {});

    assertThat(walker.isWalking()).isFalse();
  }

  private Entity add(Point at) {
    return world.add(EntityInfo.newBuilder(), new Components(), at, now);
  }

  private void changeSomething() {
    int dice = entities.size() < 40 ? 0 : random.nextInt(20);
    if (dice == 0) {
      entities.add(add(somewhere()));
      Entity former = holders.put(entities.getLast().id().value(), entities.getLast());
      assertThat(entities).doesNotContain(former);
      assertThat(views.values()).noneMatch(view -> view.containsKey(former));
    }
    Entity entity = dice == 0 ? entities.getLast() : entities.get(random.nextInt(entities.size()));
    switch (dice) {
      case 0, 1, 2 -> {
        views.remove(watchers.get(entity));
        Watcher watcher =
            new Watcher(entity, ++lastId, 1 + random.nextInt(2), random.nextBoolean(), 0);
        watchers.put(entity, watcher);
        views.put(watcher, new HashMap<>());
        world.watch(watcher);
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

  private void changeLayers() {
    Entity entity = entities.get(random.nextInt(entities.size()));
    List<String> layers = Stream.of("a", "b", "c").filter(_ -> random.nextInt(4) == 0).toList();
    switch (random.nextInt(3)) {
      case 0 -> world.showTo(entity, layers);
      case 1 -> world.setSight(entity, layers);
      default -> world.setBudget(entity, random.nextInt(2) << 20);
    }
    if (random.nextBoolean()) {
      world.shout(entity, M2C_Echo.getDefaultInstance());
      shouted.add(entity);
    }
  }

  /** The test's own rule, not the entity's. */
  private static boolean maySee(Entity self, Entity other) {
    return other == self
        || other.layers().isEmpty()
        || other.layers().stream().anyMatch(self.sight()::contains);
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
      Set<Entity> told = new HashSet<>();
      assertThat(heard.put(watcher, told)).as("published twice").isNull();
      Stream.of(audience.entering(), audience.staying(), audience.leaving())
          .flatMap(List::stream)
          .flatMap(group -> group.changed().stream())
          .forEach(
              entity -> {
                assertThat(maySee(watcher.self(), entity)).as("news of a hidden entity").isTrue();
                assertThat(told.add(entity)).as("told twice").isTrue();
              });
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
            .filter(other -> maySee(self, other))
            .collect(Collectors.toSet());
    for (Entity entity : view.keySet()) {
      if (shouted.contains(entity)) {
        assertThat(heard.get(watcher)).contains(entity);
      }
    }
    List<Entity> secrets = expected.stream().filter(other -> !other.layers().isEmpty()).toList();
    if (cap > 0 && expected.size() - secrets.size() > cap) {
      assertThat(view.keySet()).isSubsetOf(expected).contains(self).containsAll(secrets);
      assertThat(view.size() - secrets.size()).isBetween(cap, cap + 1);
      view.forEach((entity, walk) -> assertThat(walk).isSameAs(entity.walk()));
      return;
    }
    assertThat(view.keySet()).isEqualTo(expected);
    for (Entity other : entities) {
      Point there = other.walk().positionAt(now);
      float apart = Math.max(Math.abs(here.x() - there.x()), Math.abs(here.z() - there.z()));
      if (view.containsKey(other)
          ? apart > RADIUS + CELL || view.get(other) != other.walk()
          : apart < RADIUS && maySee(self, other)) {
        throw new AssertionError(here + " has a wrong view of " + there);
      }
    }
  }

  private static boolean areInNearCells(Point one, Point other) {
    return Math.abs(Math.floor(one.x() / CELL) - Math.floor(other.x() / CELL)) <= 2
        && Math.abs(Math.floor(one.z() / CELL) - Math.floor(other.z() / CELL)) <= 2;
  }
}
