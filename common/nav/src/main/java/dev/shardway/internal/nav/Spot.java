package dev.shardway.internal.nav;

/** A point on the mesh, and the index of the polygon that holds it. */
record Spot(int polygon, Point point) {}
