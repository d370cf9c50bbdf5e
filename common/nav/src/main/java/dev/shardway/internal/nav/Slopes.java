package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Adds points to a straight leg where the ground under it changes slope. */
final class Slopes {
  /** How many metres a leg may float above the mesh, or sink into it. */
  private static final double TOLERANCE = 0.05;

  private record Sample(double fraction, float height) {}

  private Slopes() {}

  /** Appends the points between {@code a} and {@code b}, whose line lies over {@code ground}. */
  static void follow(Point a, Point b, List<Polygon> ground, List<Point> points) {
    if (isLevelAt(a.y(), ground)) {
      return;
    }
    List<Sample> samples = new ArrayList<>();
    for (Polygon polygon : ground) {
      for (Triangle triangle : polygon.relief()) {
        sample(a, b, triangle.a(), triangle.b(), samples);
        sample(a, b, triangle.b(), triangle.c(), samples);
        sample(a, b, triangle.c(), triangle.a(), samples);
      }
    }
    samples.sort(Comparator.comparingDouble(Sample::fraction));
    samples.addFirst(new Sample(0, a.y()));
    samples.add(new Sample(1, b.y()));

    // Douglas-Peucker: split each stretch at its worst sample, until none is far off.
    List<Integer> ends = new ArrayList<>(List.of(samples.size() - 1));
    int from = 0;
    while (!ends.isEmpty()) {
      int worst = worstBetween(samples, from, ends.getLast());
      if (worst >= 0) {
        ends.add(worst);
        continue;
      }
      from = ends.removeLast();
      if (!ends.isEmpty()) {
        Point over = a.towards(b, samples.get(from).fraction);
        points.add(new Point(over.x(), samples.get(from).height, over.z()));
      }
    }
  }

  private static boolean isLevelAt(float height, List<Polygon> ground) {
    for (Polygon polygon : ground) {
      if (!polygon.isLevelAt(height)) {
        return false;
      }
    }
    return true;
  }

  private static void sample(Point a, Point b, Point from, Point to, List<Sample> samples) {
    double length = Plan.distance(a, b);
    double fromOff = Plan.side(a, b, from) / length;
    double toOff = Plan.side(a, b, to) / length;
    Point crossing;
    if (Math.abs(fromOff) <= Plan.TOUCH) {
      crossing = from;
    } else if (fromOff * toOff < 0) {
      crossing = from.towards(to, fromOff / (fromOff - toOff));
    } else {
      return;
    }
    double fraction = Plan.closestFraction(a, b, crossing);
    if (Math.min(fraction, 1 - fraction) * length > TOLERANCE) {
      samples.add(new Sample(fraction, crossing.y()));
    }
  }

  private static int worstBetween(List<Sample> samples, int from, int to) {
    Sample first = samples.get(from);
    Sample last = samples.get(to);
    if (last.fraction - first.fraction < 1e-5) {
      return -1;
    }
    double slope = (last.height - first.height) / (last.fraction - first.fraction);
    int worst = -1;
    double greatest = TOLERANCE;
    for (int i = from + 1; i < to; i++) {
      Sample sample = samples.get(i);
      double error =
          Math.abs(first.height + slope * (sample.fraction - first.fraction) - sample.height);
      if (error > greatest) {
        greatest = error;
        worst = i;
      }
    }
    return worst;
  }
}
