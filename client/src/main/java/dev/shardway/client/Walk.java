package dev.shardway.client;

import dev.shardway.internal.wire.Moves;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A path, and when an entity set out on it. A crowd's view makes many, so it is kept small. */
final class Walk implements Motion {
  /** The x, y and z of each point in turn. */
  private final float[] path;

  private final long start;
  private final float speed;
  private final float formerHeading;

  /**
   * @param speed in metres a second
   * @param formerHeading holds if the path leads nowhere
   */
  Walk(List<Position> points, long start, float speed, float formerHeading) {
    this(new float[3 * points.size()], start, speed, formerHeading);
    int at = 0;
    for (Position point : points) {
      path[at++] = point.x();
      path[at++] = point.y();
      path[at++] = point.z();
    }
  }

  private Walk(float[] path, long start, float speed, float formerHeading) {
    this.path = path;
    this.start = start;
    this.speed = speed;
    this.formerHeading = formerHeading;
  }

  /** The former heading costs an arc tangent, so it is computed only if this walk will show it. */
  static Walk after(@Nullable Motion former, int[] centimetres, long start, float speed) {
    float[] path = new float[centimetres.length];
    for (int i = 0; i < path.length; i++) {
      path[i] = Moves.metres(centimetres[i]);
    }
    boolean turnsAtOnce = path.length > 3 && (path[0] != path[3] || path[2] != path[5]);
    return new Walk(
        path, start, speed, former == null || turnsAtOnce ? 0 : former.headingAt(start));
  }

  static Walk standing(Position at, float heading) {
    return new Walk(List.of(at), System.nanoTime(), 0, heading);
  }

  @Override
  public List<Position> points() {
    return IntStream.range(0, count()).mapToObj(this::point).toList();
  }

  @Override
  public Position positionAt(long now) {
    double left = walkedAt(now);
    for (int i = 1; i < count(); i++) {
      Position from = point(i - 1);
      Position to = point(i);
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
    return point(count() - 1);
  }

  @Override
  public float headingAt(long now) {
    int leg = 0;
    double left = walkedAt(now);
    for (int i = 1; i < count() && left >= 0; i++) {
      Position from = point(i - 1);
      Position to = point(i);
      leg = from.x() != to.x() || from.z() != to.z() ? i : leg;
      left -= from.distanceTo(to);
    }
    return leg == 0 ? formerHeading : point(leg - 1).headingTo(point(leg));
  }

  @Override
  public boolean isOverAt(long now) {
    double length = 0;
    for (int i = 1; i < count(); i++) {
      length += point(i - 1).distanceTo(point(i));
    }
    return walkedAt(now) >= length;
  }

  private int count() {
    return path.length / 3;
  }

  private Position point(int index) {
    return new Position(path[3 * index], path[3 * index + 1], path[3 * index + 2]);
  }

  private double walkedAt(long now) {
    return Math.max(0, now - start) / 1e9 * speed;
  }
}
