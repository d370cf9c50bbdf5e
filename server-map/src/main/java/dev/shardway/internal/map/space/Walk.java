package dev.shardway.internal.map.space;

import dev.shardway.game.Point;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path, and when each of its points is reached. Standing still is a walk of one point. */
public final class Walk {
  /** How far back an entity's position is known. */
  public static final Duration MEMORY = Duration.ofSeconds(1);

  private static final double NANOS_PER_SECOND = 1e9;

  private enum Kind {
    WALK,
    SLIDE,
    REPORT
  }

  private final Kind kind;
  private final List<Point> points;
  private final long[] times;
  private final float speed;

  /** The entity's walk until this one began, for at least {@link #MEMORY}. */
  private @Nullable Walk former;

  /** When the former walks were last gone through. At each report, that would cost too much. */
  private long pruned;

  /** The speed is in metres a second. */
  public Walk(List<Point> points, long start, float speed) {
    this(Kind.WALK, points, start, speed);
  }

  private Walk(Kind kind, List<Point> points, long start, float speed) {
    this.kind = kind;
    this.points = List.copyOf(points);
    this.speed = speed;
    times = new long[points.size()];
    times[0] = start;
    for (int i = 1; i < times.length; i++) {
      double seconds = points.get(i - 1).distance(points.get(i)) / speed;
      times[i] = times[i - 1] + (long) (seconds * NANOS_PER_SECOND);
    }
  }

  public static Walk standing(Point at, long since) {
    return new Walk(List.of(at), since, 1);
  }

  /** A walk that no input ends, and that does not turn the entity. */
  public static Walk sliding(List<Point> points, long start, float speed) {
    return new Walk(Kind.SLIDE, points, start, speed);
  }

  static Walk reported(Point at, long when) {
    return new Walk(Kind.REPORT, List.of(at), when, 1);
  }

  public boolean isSlide() {
    return kind == Kind.SLIDE;
  }

  /** In metres a second. */
  public float speed() {
    return speed;
  }

  /** Where it is, and then the waypoints ahead. */
  public List<Point> rest(long now) {
    List<Point> rest = new ArrayList<>(List.of(positionAt(now)));
    rest.addAll(points.subList(next(now), points.size()));
    return rest;
  }

  public List<Point> points() {
    return points;
  }

  public Point destination() {
    return points.getLast();
  }

  public long start() {
    return times[0];
  }

  public long end() {
    return times[times.length - 1];
  }

  public boolean isOver(long now) {
    return now - end() >= 0;
  }

  /** The index of the point that is being walked to, or the number of points at the end. */
  public int next(long now) {
    int next = 1;
    while (next < times.length && now - times[next] >= 0) {
      next++;
    }
    return next;
  }

  /** When it will have gone that share of the way to its next point. It must not be over. */
  long timeAlongLeg(double share, long now) {
    return now + (long) (share * (times[next(now)] - now));
  }

  public Point positionAt(long now) {
    int next = next(now);
    if (next == times.length) {
      return destination();
    }
    double done = Math.max(0, now - times[next - 1]) / (double) (times[next] - times[next - 1]);
    return points.get(next - 1).towards(points.get(next), done);
  }

  /** The direction of its present or last leg that goes anywhere over the ground. */
  int heading(long now, int otherwise) {
    for (int leg = Math.min(next(now), points.size() - 1); leg > 0; leg--) {
      if (points.get(leg - 1).groundDistance(points.get(leg)) > 0) {
        return Steering.direction(points.get(leg - 1), points.get(leg));
      }
    }
    return otherwise;
  }

  /** Remembers the walk that this one ends, and forgets those that ended too long ago. */
  void succeed(Walk ended) {
    former = ended;
    long oldest = start() - MEMORY.toNanos();
    if (ended.former != null && ended.pruned - oldest > 0) {
      pruned = ended.pruned;
      return;
    }
    pruned = start();
    Walk walk = ended;
    while (walk.former != null && walk.start() - oldest > 0) {
      walk = walk.former;
    }
    walk.former = null;
  }

  /** As {@link #positionAt}, by the former walks too. Between two reports it went straight. */
  public Point pastPosition(long then) {
    Walk next = this;
    Walk walk = this;
    while (walk.former != null && walk.start() - then > 0) {
      next = walk;
      walk = walk.former;
    }
    long gap = next.start() - walk.start();
    if (walk.kind == Kind.REPORT
        && next.kind == Kind.REPORT
        && gap > 0
        && gap <= Reckoning.REPORT_LASTS) {
      double done = Math.max(0, then - walk.start()) / (double) gap;
      return walk.destination().towards(next.destination(), done);
    }
    return walk.positionAt(then);
  }
}
