package dev.shardway.internal.nav;

import static dev.shardway.internal.nav.Samples.rectangle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardway.game.Point;
import dev.shardway.internal.nav.Route.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathfinderTest {
  private static final Point INSIDE = new Point(5, 0, 5);

  @ParameterizedTest
  @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, -Float.MAX_VALUE, 1e9f, -31})
  void anEndOutOfReachGivesNoRoute(float bad) {
    Pathfinder finder = new NavMesh(List.of(rectangle(0, 0, 10, 10))).newPathfinder();
    for (Point far : List.of(new Point(bad, 0, 5), new Point(5, bad, 5), new Point(5, 0, bad))) {
      assertThat(finder.nearest(far)).isEmpty();
      assertThat(finder.find(INSIDE, far)).isEqualTo(new Route(Status.NONE, List.of()));
      assertThat(finder.find(far, INSIDE)).isEqualTo(new Route(Status.NONE, List.of()));
    }
  }

  @Test
  void reachesFiveMetresSidewaysAndThirtyUpOrDown() {
    Pathfinder finder = new NavMesh(List.of(rectangle(0, 0, 10, 10))).newPathfinder();
    assertThat(finder.nearest(new Point(14.9f, -29, 5))).contains(new Point(10, 0, 5));
    assertThat(finder.nearest(new Point(15.1f, 0, 5))).isEmpty();
    assertThat(finder.find(INSIDE, INSIDE).points()).containsExactly(INSIDE, INSIDE);
  }

  @ParameterizedTest
  @ValueSource(floats = {22.5f, 29})
  void aWalkToAnotherIslandStopsAtTheShore(float x) {
    List<Polygon> ground =
        List.of(rectangle(0, 0, 10, 10), rectangle(10, 0, 20, 10), rectangle(22, 0, 30, 10));
    assertThat(new NavMesh(ground).newPathfinder().find(INSIDE, new Point(x, 0, 5)))
        .isEqualTo(new Route(Status.PARTIAL, List.of(INSIDE, new Point(20, 0, 5))));
  }

  @Test
  void aSearchPastItsBoundGivesAPartialRouteThatCanBeContinued() {
    int length = Pathfinder.MAX_STEPS + 100;
    List<Polygon> ground = new ArrayList<>(List.of(rectangle(length - 1, 1, length, 9)));
    IntStream.range(0, length).forEach(x -> ground.add(rectangle(x, 0, x + 1, 1)));
    Pathfinder finder = new NavMesh(ground).newPathfinder();
    Point goal = new Point(length - 0.5f, 0, 8);

    Route first = finder.find(new Point(0.5f, 0, 0.5f), goal);
    assertThat(first.status()).isEqualTo(Status.PARTIAL);
    assertThat(finder.find(first.points().getLast(), goal).status()).isEqualTo(Status.COMPLETE);
  }

  @Test
  void aStraightWalkTakesNoSearchSoItsBoundDoesNotApply() {
    int length = Pathfinder.MAX_STEPS + 100;
    List<Polygon> strip =
        IntStream.range(0, length).mapToObj(x -> rectangle(x, 0, x + 1, 9)).toList();
    Point goal = new Point(length - 0.5f, 0, 8);
    assertThat(new NavMesh(strip).newPathfinder().find(INSIDE, goal))
        .isEqualTo(new Route(Status.COMPLETE, List.of(INSIDE, goal)));
  }

  /** Whole coordinates put lines along edges and through vertices, where geometry tends to fail. */
  @Test
  void routesInRandomMazesAreAsShortAsBruteForceFinds() {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      Maze maze = new Maze(random);
      Pathfinder finder = new NavMesh(maze.ground).newPathfinder();
      double[][] shortest = maze.shortestDistances();
      for (int i = 0; i < 200; i++) {
        int from = random.nextInt(maze.points.size());
        int to = random.nextInt(maze.points.size());
        Route route = finder.find(maze.points.get(from), maze.points.get(to));
        assertThat(route.status()).isEqualTo(Status.COMPLETE);
        assertThat((double) route.length()).isCloseTo(shortest[from][to], within(0.05));
        List<Point> points = route.points();
        for (int leg = 1; leg < points.size(); leg++) {
          assertThat(maze.sees(points.get(leg - 1), points.get(leg))).isTrue();
          assertThat(leg < 2 || !maze.sees(points.get(leg - 2), points.get(leg)))
              .as("every turn of %s is needed", points)
              .isTrue();
        }
      }
    }
  }

  /** Rows of rectangles of uneven length, around walls that never touch each other. */
  private static final class Maze {
    final List<Polygon> ground = new ArrayList<>();
    final List<Bounds> walls = new ArrayList<>();
    final List<Point> points = new ArrayList<>();

    Maze(Random random) {
      for (int z = 0; z < 14; z += 2) {
        boolean wall = true;
        for (int x = 0, end; x < 20; x = end) {
          end = Math.min(20, x + 1 + random.nextInt(7));
          Polygon piece = rectangle(x, z, end, z + 2);
          wall = !wall && z % 4 == 2 && end < 20 && random.nextInt(4) > 0;
          if (wall) {
            walls.add(piece.bounds());
            IntStream.range(0, 4).mapToObj(piece::corner).forEach(points::add);
          } else {
            ground.add(piece);
            points.add(new Point(x + random.nextInt(2), 0, z + random.nextInt(3)));
          }
        }
      }
    }

    boolean sees(Point a, Point b) {
      return walls.stream().noneMatch(wall -> blocks(wall, a, b));
    }

    private static boolean blocks(Bounds wall, Point a, Point b) {
      double inset = 1e-4;
      double x0 = (wall.minX() + inset - a.x()) / (b.x() - a.x());
      double x1 = (wall.maxX() - inset - a.x()) / (b.x() - a.x());
      double z0 = (wall.minZ() + inset - a.z()) / (b.z() - a.z());
      double z1 = (wall.maxZ() - inset - a.z()) / (b.z() - a.z());
      return Math.max(0, Math.max(Math.min(x0, x1), Math.min(z0, z1)))
          < Math.min(1, Math.min(Math.max(x0, x1), Math.max(z0, z1)));
    }

    double[][] shortestDistances() {
      double[][] shortest = new double[points.size()][];
      Arrays.setAll(
          shortest,
          i ->
              points.stream()
                  .mapToDouble(p -> sees(points.get(i), p) ? points.get(i).distance(p) : 1e9)
                  .toArray());
      for (int via = 0; via < shortest.length; via++) {
        for (double[] from : shortest) {
          for (int to = 0; to < shortest.length; to++) {
            from[to] = Math.min(from[to], from[via] + shortest[via][to]);
          }
        }
      }
      return shortest;
    }
  }
}
