/**
 * Navigation: loads a level or a baked mesh as linked convex polygons, and finds routes over them.
 *
 * <p>Loading blocks, so it belongs to start-up threads. A {@link NavMesh} is then shared by all
 * threads, and each scene searches it with its own {@link Pathfinder}.
 */
@NullMarked
package dev.shardway.internal.nav;

import org.jspecify.annotations.NullMarked;
