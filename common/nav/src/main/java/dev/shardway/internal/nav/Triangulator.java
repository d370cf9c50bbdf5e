package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.util.ArrayList;
import java.util.List;

/** Splits a level's faces by clipping ears, since a fan would pave over a concave face's notch. */
final class Triangulator {
  private static final long MAX_TESTS = 200_000_000;

  private long tests;

  void split(List<Point> face, List<Triangle> triangles) {
    List<Point> corners = new ArrayList<>(face);
    List<Point> flat = face.size() == 3 ? List.of() : flatten(face);
    int at = 1;
    for (int misses = 0; corners.size() > 3 && misses < corners.size(); at %= corners.size()) {
      if (isEar(flat, at)) {
        triangles.add(around(corners, at));
        corners.remove(at);
        flat.remove(at);
        misses = 0;
      } else {
        at++;
        misses++;
      }
    }
    // More than a triangle remains only of a face that crosses itself or has no area.
    for (int i = 2; i < corners.size(); i++) {
      triangles.add(new Triangle(corners.getFirst(), corners.get(i - 1), corners.get(i)));
    }
  }

  private boolean isEar(List<Point> flat, int at) {
    tests += flat.size();
    if (tests > MAX_TESTS) {
      throw new NavException("too many faces have many corners; export it triangulated");
    }
    Triangle ear = around(flat, at);
    if (ear.planArea() <= 0) {
      return false;
    }
    for (Point p : flat) {
      if (ear.depthOf(p) >= 0 && !p.equals(ear.a()) && !p.equals(ear.b()) && !p.equals(ear.c())) {
        return false;
      }
    }
    return true;
  }

  private static Triangle around(List<Point> corners, int at) {
    int size = corners.size();
    return new Triangle(
        corners.get((at + size - 1) % size), corners.get(at), corners.get((at + 1) % size));
  }

  /** Lays the face on the ground plan, looking up, as seen along the axis that shows most of it. */
  private static List<Point> flatten(List<Point> face) {
    List<Point> best = face;
    double greatest = -1;
    List<Point> turned = face;
    for (int axis = 0; axis < 3; axis++) {
      double area = 0;
      for (int i = 2; i < turned.size(); i++) {
        area -= Plan.side(turned.getFirst(), turned.get(i - 1), turned.get(i));
      }
      if (Math.abs(area) > greatest) {
        greatest = Math.abs(area);
        float mirror = area < 0 ? -1 : 1;
        best = turned.stream().map(p -> new Point(mirror * p.x(), 0, p.z())).toList();
      }
      turned = turned.stream().map(p -> new Point(p.y(), p.z(), p.x())).toList();
    }
    return new ArrayList<>(best);
  }
}
