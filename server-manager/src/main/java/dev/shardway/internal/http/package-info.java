/**
 * A small HTTP server. Connections belong to its one event loop; each request is answered on a
 * virtual thread of its own.
 */
@NullMarked
package dev.shardway.internal.http;

import org.jspecify.annotations.NullMarked;
