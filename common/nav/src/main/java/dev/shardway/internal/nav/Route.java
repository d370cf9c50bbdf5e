package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.util.List;

/**
 * A walk in straight lines.
 *
 * @param points the start, each turn or change of slope, then the end; empty for {@code NONE}
 */
public record Route(Status status, List<Point> points) {
  static final Route NONE = new Route(Status.NONE, List.of());

  public enum Status {
    /** Ends at the destination, or at the mesh's nearest point to it. */
    COMPLETE,
    /** Ends short: nothing leads to the destination, or the search reached its bound. */
    PARTIAL,
    /** The start or the destination is out of the mesh's reach. */
    NONE
  }

  public Route {
    points = List.copyOf(points);
  }

  public float length() {
    float length = 0;
    for (int i = 1; i < points.size(); i++) {
      length += points.get(i - 1).distance(points.get(i));
    }
    return length;
  }
}
