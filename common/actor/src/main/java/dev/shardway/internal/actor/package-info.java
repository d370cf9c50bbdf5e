/**
 * Actors, their mailboxes and their calls. Each event loop has one {@code ActorLoop}, which owns
 * all state here. An actor's code runs when its {@code Strand} has the turn: on that loop, or on a
 * virtual thread that borrows the turn.
 */
@NullMarked
package dev.shardway.internal.actor;

import org.jspecify.annotations.NullMarked;
