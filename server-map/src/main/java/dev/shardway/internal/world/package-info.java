/**
 * The rules of a scene: walking, and who sees whom. Plain classes with no sockets or store in them,
 * which need their scene's turn.
 */
@NullMarked
package dev.shardway.internal.world;

import org.jspecify.annotations.NullMarked;
