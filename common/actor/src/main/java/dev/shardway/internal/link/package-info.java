/**
 * Authenticated, ordered streams of envelopes between event loops, which survive a broken
 * connection. Each object belongs to one event loop.
 */
@NullMarked
package dev.shardway.internal.link;

import org.jspecify.annotations.NullMarked;
