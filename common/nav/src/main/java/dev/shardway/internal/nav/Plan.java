package dev.shardway.internal.nav;

import dev.shardway.game.Point;

/** Geometry on the ground plan: x and z, with heights left out. */
final class Plan {
  /** Things closer than this many metres touch. It covers a float's rounding on the widest map. */
  static final double TOUCH = 0.005;

  private Plan() {}

  /** Twice the signed area of the triangle: positive if {@code p} is left of the line a to b. */
  static double side(Point a, Point b, Point p) {
    return ((double) b.x() - a.x()) * ((double) p.z() - a.z())
        - ((double) b.z() - a.z()) * ((double) p.x() - a.x());
  }

  static double distance(Point a, Point b) {
    return length((double) b.x() - a.x(), (double) b.z() - a.z());
  }

  static double length(double dx, double dz) {
    return Math.sqrt(dx * dx + dz * dz);
  }

  /** How far along the segment a to b, from 0 to 1, its closest point to {@code p} lies. */
  static double closestFraction(Point a, Point b, Point p) {
    double dx = (double) b.x() - a.x();
    double dz = (double) b.z() - a.z();
    double squared = dx * dx + dz * dz;
    return squared == 0
        ? 0
        : Math.clamp(((p.x() - a.x()) * dx + (p.z() - a.z()) * dz) / squared, 0.0, 1.0);
  }

  static double distanceToSegment(Point a, Point b, Point p) {
    double t = closestFraction(a, b, p);
    return length(a.x() + (b.x() - a.x()) * t - p.x(), a.z() + (b.z() - a.z()) * t - p.z());
  }
}
