/**
 * Sockets, and the frames of the client protocol. An object here belongs to one event loop, unless
 * it says otherwise.
 */
@NullMarked
package dev.shardway.internal.net;

import org.jspecify.annotations.NullMarked;
