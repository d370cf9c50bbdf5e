package dev.shardway.internal.nav;

import dev.shardway.game.Point;

/** A point on the mesh, and the index of the polygon that holds it. */
record Spot(int polygon, Point point) {}
