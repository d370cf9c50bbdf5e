package dev.shardway.internal.nav;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Point;
import dev.shardway.internal.nav.Route.Status;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DemoMapTest {
  private static final Point SPAWN = new Point(-10, 0, -10);
  private static final Map<String, NavMesh> MAPS =
      Map.of(
          "town", NavMesh.load("builtin:town", null),
          "dungeon", NavMesh.load("builtin:dungeon", null),
          "field", NavMesh.load("builtin:field", null));

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"town,15", "dungeon,9", "field,30"})
  void aClickNearTheSpawnPointIsOneExactLine(String map, float radius) {
    Pathfinder finder = MAPS.get(map).newPathfinder();
    Point from = SPAWN;
    for (int i = 0; i < 2000; i++) {
      double angle = random.nextDouble(2 * Math.PI);
      double distance = i % 2 == 0 ? radius : random.nextDouble(radius);
      Point to =
          new Point(
              (float) (-10 + distance * Math.cos(angle)),
              0,
              (float) (-10 + distance * Math.sin(angle)));
      assertThat(finder.find(from, to)).isEqualTo(new Route(Status.COMPLETE, List.of(from, to)));
      from = to;
    }
  }

  @ParameterizedTest
  @CsvSource({"town,50", "dungeon,55", "field,500"})
  void everyPlaceThatAClickFindsIsReachedOverTheMesh(String map, float half) {
    Pathfinder finder = MAPS.get(map).newPathfinder();
    int reached = 0;
    for (int i = 0; i < 200; i++) {
      Point click =
          new Point(
              random.nextFloat(-half, half), random.nextInt(5), random.nextFloat(-half, half));
      if (finder.nearest(click).isPresent()) {
        Route route = finder.find(SPAWN, click);
        assertThat(route.status()).isEqualTo(Status.COMPLETE);
        assertThat(finder.nearest(click)).contains(route.points().getLast());
        Walks.assertOnTheMesh(finder, route);
        reached++;
      }
    }
    assertThat(reached).isGreaterThan(100);
  }

  @Test
  void aWalkAroundBuildingsEndsExactlyAtTheClick() {
    Point yard = new Point(33.37f, 0, 15.81f);
    Route route = MAPS.get("town").newPathfinder().find(new Point(47, 0, 15), yard);
    assertThat(route.points()).hasSizeGreaterThan(2).endsWith(yard).allMatch(p -> p.y() == 0);
  }

  @Test
  void aClickOnABuildingEndsBesideIt() {
    Route route = MAPS.get("town").newPathfinder().find(SPAWN, new Point(-7, 3, -39));
    assertThat(route.points().getLast().distance(new Point(-7, 0, -36.5f))).isLessThan(1);
  }

  @Test
  void atTheBridgeTheNearerFloorWins() {
    Pathfinder finder = MAPS.get("dungeon").newPathfinder();
    Point under = new Point(28, 0, 0);
    Point over = new Point(28, 4, 0);

    assertThat(finder.nearest(new Point(28, 1.5f, 0))).contains(under);
    assertThat(finder.nearest(new Point(28, 2.5f, 0))).contains(over);
    assertThat(finder.nearest(new Point(25, 4, 0)).orElseThrow().y()).isEqualTo(4);
    Route around = finder.find(under, over);
    assertThat(around.status()).isEqualTo(Status.COMPLETE);
    assertThat(around.length()).isGreaterThan(100);
  }

  @Test
  void aRampAddsAPointAtEachEnd() {
    List<Point> expected =
        List.of(SPAWN, new Point(-10, 0, 0), new Point(-10, 4, 16), new Point(-10, 4, 25));
    Route route = MAPS.get("dungeon").newPathfinder().find(SPAWN, new Point(-10, 0, 25));
    assertThat(route.points())
        .zipSatisfy(
            expected, (actual, point) -> assertThat(actual.distance(point)).isLessThan(0.6f));
  }
}
