package dev.shardway.internal.nav;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Point;
import java.util.ArrayList;
import java.util.List;

final class Walks {
  private Walks() {}

  /** Where a unit stands, about every half metre along the route. */
  static List<Point> footprints(Route route) {
    List<Point> footprints = new ArrayList<>();
    for (int i = 1; i < route.points().size(); i++) {
      Point from = route.points().get(i - 1);
      Point to = route.points().get(i);
      int steps = 1 + (int) (2 * from.distance(to));
      for (int step = 0; step <= steps; step++) {
        footprints.add(from.towards(to, (double) step / steps));
      }
    }
    return footprints;
  }

  static void assertOnTheMesh(Pathfinder finder, Route route) {
    assertThat(footprints(route))
        .allMatch(p -> finder.nearest(p).orElseThrow().distance(p) < 0.1f, "on the mesh");
  }
}
