/**
 * The game API's implementation, as far as Gates and Maps share it. An {@link
 * dev.shardway.internal.game.Edition} is for any thread; the rest needs its actor's turn.
 */
@NullMarked
package dev.shardway.internal.game;

import org.jspecify.annotations.NullMarked;
