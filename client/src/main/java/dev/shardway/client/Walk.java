package dev.shardway.client;

import dev.shardway.proto.M2C_PathfindingResult;
import java.util.List;

/** A path, and the time in nanoseconds at which a unit set out on it. */
record Walk(List<Position> points, long start) {
  private static final double METRES_PER_NANO = 5e-9;

  static Walk of(M2C_PathfindingResult path, long now) {
    int waypoints = Math.min(path.getXsCount(), Math.min(path.getYsCount(), path.getZsCount()));
    Position[] points = new Position[1 + waypoints];
    points[0] = new Position(path.getX(), path.getY(), path.getZ());
    for (int i = 0; i < waypoints; i++) {
      points[i + 1] = new Position(path.getXs(i), path.getYs(i), path.getZs(i));
    }
    return new Walk(List.of(points), now);
  }

  Position positionAt(long now) {
    double left = Math.max(0, now - start) * METRES_PER_NANO;
    for (int i = 1; i < points.size(); i++) {
      Position from = points.get(i - 1);
      Position to = points.get(i);
      double leg = from.distanceTo(to);
      if (left < leg) {
        float part = (float) (left / leg);
        return new Position(
            from.x() + (to.x() - from.x()) * part,
            from.y() + (to.y() - from.y()) * part,
            from.z() + (to.z() - from.z()) * part);
      }
      left -= leg;
    }
    return points.getLast();
  }

  boolean isOverAt(long now) {
    double length = 0;
    for (int i = 1; i < points.size(); i++) {
      length += points.get(i - 1).distanceTo(points.get(i));
    }
    return (now - start) * METRES_PER_NANO >= length;
  }
}
