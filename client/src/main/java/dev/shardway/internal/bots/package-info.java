/**
 * Bots that play through the client library. Each runs on a virtual thread, and hears from the
 * server on a network thread.
 */
@NullMarked
package dev.shardway.internal.bots;

import org.jspecify.annotations.NullMarked;
