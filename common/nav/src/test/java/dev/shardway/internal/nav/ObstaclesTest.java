package dev.shardway.internal.nav;

import static dev.shardway.internal.nav.Samples.rectangle;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardway.game.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ObstaclesTest {
  private static final NavMesh DUNGEON = NavMesh.load("builtin:dungeon", null);

  @Test
  void routesAmongBoxesThatComeAndGoAreAsShortAsBruteForceFinds() {
    Random random = new Random(1);
    for (int round = 0; round < 30; round++) {
      Pathfinder finder = yard(random).newPathfinder();
      List<Box> boxes = new ArrayList<>();
      for (int change = 0; change < 12; change++) {
        if (boxes.size() > 2 && random.nextInt(3) == 0) {
          finder.unblock(boxes.remove(random.nextInt(boxes.size())));
        } else {
          boxes.add(randomBox(random));
          finder.block(boxes.getLast());
        }
        if (random.nextBoolean()) {
          compareWithBruteForce(finder, boxes, random);
        }
      }
    }
  }

  @Test
  void onSlopingBakedGroundNoRouteMeetsABoxAndRemovingAllLeavesNoTrace() {
    Random random = new Random(2);
    Scatter scatter = new Scatter(DUNGEON);
    Pathfinder plain = DUNGEON.newPathfinder();
    Pathfinder finder = DUNGEON.newPathfinder();
    List<Box> boxes = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      Point at = scatter.next(random);
      boxes.add(
          new Box(
              at,
              new Point(at.x() + random.nextFloat(3), at.y() + 2, at.z() + random.nextFloat(1))));
      finder.block(boxes.getLast());
    }
    int complete = 0;
    for (int i = 0; i < 200; i++) {
      Route route = finder.find(scatter.next(random), scatter.next(random));
      complete += route.status() == Route.Status.COMPLETE ? 1 : 0;
      Walks.assertOnTheMesh(plain, route);
      assertThat(isClear(route, boxes)).as("%s", route).isTrue();
    }
    assertThat(complete).isGreaterThan(150);

    boxes.forEach(finder::unblock);
    for (int i = 0; i < 200; i++) {
      Point from = scatter.next(random);
      Point to = scatter.next(random);
      assertThat(finder.find(from, to).length())
          .isCloseTo(plain.find(from, to).length(), within(0.1f));
    }
  }

  @Test
  void aBoxUnderABridgeLeavesTheBridgeOpenAndOneOnItTheHall() {
    Point under = new Point(28, 0, -4);
    Point over = new Point(28, 4, -4);
    for (Point blocked : List.of(under, over)) {
      Pathfinder finder = DUNGEON.newPathfinder();
      finder.block(new Box(new Point(27, blocked.y(), -5), new Point(29, blocked.y() + 3, -3)));

      assertThat(
              Stream.of(under, over)
                  .filter(p -> finder.nearest(p).orElseThrow().distance(p) > 0.5f))
          .containsExactly(blocked);
    }
  }

  @Test
  void aWallWithoutThicknessThatJustFitsItsCorridorSealsIt() {
    NavMesh corridor = new NavMesh(List.of(rectangle(0, 0, 5, 2), rectangle(5, 0, 10, 2)));
    for (float x : new float[] {3, 4.93f, 5, 5.07f}) {
      Pathfinder finder = corridor.newPathfinder();
      finder.block(new Box(new Point(x, 0, 0), new Point(x, 0, 2)));

      Route route = finder.find(new Point(1, 0, 1), new Point(7, 0, 1));

      assertThat(route.status()).isEqualTo(Route.Status.PARTIAL);
      assertThat(route.points().getLast().x()).isBetween(x - 0.1f, x - 0.05f);
      assertThat(finder.findStraight(new Point(1, 0, 0), new Point(7, 0, 0))).isEmpty();
    }
    assertThat(corridor.newPathfinder().findStraight(new Point(1, 0, 1), new Point(7, 0, 1)))
        .isPresent();
  }

  private static void compareWithBruteForce(Pathfinder finder, List<Box> boxes, Random random) {
    Stream<Point> corners =
        boxes.stream()
            .map(Box::plan)
            .flatMap(
                box ->
                    rectangle(box.minX(), box.minZ(), box.maxX(), box.maxZ()).corners().stream());
    Stream<Point> others =
        Stream.generate(() -> new Point(random.nextFloat(20), 0, random.nextFloat(20))).limit(8);
    List<Point> points =
        Stream.concat(others, corners)
            .filter(p -> new Window(0, 0, 20, 20).contains(p) && sees(p, p, boxes))
            .toList();
    double[][] shortest = new double[points.size()][];
    Arrays.setAll(
        shortest,
        i ->
            points.stream()
                .mapToDouble(p -> sees(points.get(i), p, boxes) ? points.get(i).distance(p) : 1e9)
                .toArray());
    for (int via = 0; via < shortest.length; via++) {
      for (double[] from : shortest) {
        for (int to = 0; to < shortest.length; to++) {
          from[to] = Math.min(from[to], from[via] + shortest[via][to]);
        }
      }
    }
    for (int i = 0; i < 30; i++) {
      int from = random.nextInt(points.size());
      int to = random.nextInt(points.size());
      Route route = finder.find(points.get(from), points.get(to));
      assertThat(isClear(route, boxes)).as("%s", route).isTrue();
      assertThat(route.status() == Route.Status.COMPLETE)
          .as("%s", route)
          .isEqualTo(shortest[from][to] < 1e9);
      if (shortest[from][to] < 1e9) {
        assertThat((double) route.length())
            .as("%s", route)
            .isCloseTo(shortest[from][to], within(0.05));
      }
    }
  }

  private static boolean isClear(Route route, List<Box> boxes) {
    List<Point> points = route.points();
    return IntStream.range(1, points.size())
        .allMatch(i -> sees(points.get(i - 1), points.get(i), boxes));
  }

  private static boolean sees(Point a, Point b, List<Box> boxes) {
    return boxes.stream().noneMatch(box -> box.blocks(a, b));
  }

  /** On whole metres, so that boxes often share sides with each other. */
  private static Box randomBox(Random random) {
    Point corner = new Point(random.nextInt(-2, 20), 0, random.nextInt(-2, 20));
    boolean isLong = random.nextBoolean();
    return new Box(
        corner,
        new Point(
            corner.x() + random.nextInt(isLong ? 14 : 3),
            0,
            corner.z() + random.nextInt(isLong ? 3 : 14)));
  }

  /** A 20 m square of triangles, some of whose edges lie on the sides that boxes get. */
  private static NavMesh yard(Random random) {
    float[] lines = {0, 4.02f, 9.98f, 15.5f, 20};
    List<Polygon> ground = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      Polygon square = rectangle(lines[i % 4], lines[i / 4], lines[i % 4 + 1], lines[i / 4 + 1]);
      int first = random.nextInt(2);
      for (int half = first; half < 4; half += 2) {
        ground.add(
            new Polygon(
                List.of(
                    square.corner(half), square.corner(half + 1), square.corner((half + 2) % 4)),
                List.of()));
      }
    }
    return new NavMesh(ground);
  }
}
