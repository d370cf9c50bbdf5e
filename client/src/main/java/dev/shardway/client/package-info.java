/**
 * The client library: start at {@link dev.shardway.client.Client}. Any thread may call any method.
 * Futures complete, and listeners run, on the client's network threads or the game's executor.
 */
@NullMarked
package dev.shardway.client;

import org.jspecify.annotations.NullMarked;
