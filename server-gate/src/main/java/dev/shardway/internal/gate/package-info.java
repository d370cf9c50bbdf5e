/**
 * The Gate: a connection goes from {@code AwaitingKey} through {@code Lobby} to {@code Playing}.
 * All runs on the connection's event loop, but for the errands of {@code Reception}.
 */
@NullMarked
package dev.shardway.internal.gate;

import org.jspecify.annotations.NullMarked;
