package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.util.ArrayList;
import java.util.List;

/** Builds a level from simple shapes. A rectangle runs from (x0, z0) to the greater (x1, z1). */
final class Sketch {
  private final List<Triangle> triangles = new ArrayList<>();

  List<Triangle> triangles() {
    return List.copyOf(triangles);
  }

  void floor(float x0, float z0, float x1, float z1, float y) {
    rampAlongX(x0, z0, x1, z1, y, y);
  }

  void rampAlongX(float x0, float z0, float x1, float z1, float y0, float y1) {
    quad(
        new Point(x0, y0, z0), new Point(x0, y0, z1), new Point(x1, y1, z1), new Point(x1, y1, z0));
  }

  void rampAlongZ(float x0, float z0, float x1, float z1, float y0, float y1) {
    quad(
        new Point(x0, y0, z0), new Point(x0, y1, z1), new Point(x1, y1, z1), new Point(x1, y0, z0));
  }

  /** Four walls that stand at height {@code y}. */
  void block(float x0, float z0, float x1, float z1, float y) {
    walls(
        List.of(
            new Point(x0, y, z0),
            new Point(x0, y, z1),
            new Point(x1, y, z1),
            new Point(x1, y, z0)));
  }

  /** A ring of walls at height 0. */
  void round(float x, float z, float radius, int sides) {
    List<Point> outline = new ArrayList<>();
    for (int i = 0; i < sides; i++) {
      double angle = -2 * Math.PI * i / sides;
      outline.add(
          new Point(
              x + radius * (float) StrictMath.cos(angle),
              0,
              z + radius * (float) StrictMath.sin(angle)));
    }
    walls(outline);
  }

  private void walls(List<Point> outline) {
    Point last = outline.getLast();
    for (Point next : outline) {
      quad(last, next, top(next), top(last));
      last = next;
    }
  }

  private static Point top(Point foot) {
    return new Point(foot.x(), foot.y() + 3, foot.z());
  }

  private void quad(Point a, Point b, Point c, Point d) {
    triangles.add(new Triangle(a, b, c));
    triangles.add(new Triangle(a, c, d));
  }
}
