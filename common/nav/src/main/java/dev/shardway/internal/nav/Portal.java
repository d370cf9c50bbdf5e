package dev.shardway.internal.nav;

import dev.shardway.game.Point;

/** The stretch of edge through which one polygon leads to another, as seen when walking out. */
record Portal(int id, int from, int to, Point left, Point right) {
  boolean touches(Point p) {
    return Plan.distanceToSegment(left, right, p) <= Plan.TOUCH;
  }
}
