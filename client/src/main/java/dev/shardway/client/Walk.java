package dev.shardway.client;

import java.util.List;

/**
 * A path, and when an entity set out on it.
 *
 * @param speed in metres a second
 * @param formerHeading holds if the path leads nowhere
 */
record Walk(List<Position> points, long start, float speed, float formerHeading) implements Motion {
  static Walk standing(Position at, float heading) {
    return new Walk(List.of(at), System.nanoTime(), 0, heading);
  }

  @Override
  public Position positionAt(long now) {
    double left = walkedAt(now);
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

  @Override
  public float headingAt(long now) {
    float heading = formerHeading;
    double left = walkedAt(now);
    for (int i = 1; i < points.size() && left >= 0; i++) {
      Position from = points.get(i - 1);
      Position to = points.get(i);
      if (from.x() != to.x() || from.z() != to.z()) {
        heading = from.headingTo(to);
      }
      left -= from.distanceTo(to);
    }
    return heading;
  }

  @Override
  public boolean isOverAt(long now) {
    double length = 0;
    for (int i = 1; i < points.size(); i++) {
      length += points.get(i - 1).distanceTo(points.get(i));
    }
    return walkedAt(now) >= length;
  }

  private double walkedAt(long now) {
    return Math.max(0, now - start) / 1e9 * speed;
  }
}
