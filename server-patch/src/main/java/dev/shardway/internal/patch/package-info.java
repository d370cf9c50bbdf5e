/** The Patch role: serves a releases folder over HTTP, on event loops of its own. */
@NullMarked
package dev.shardway.internal.patch;

import org.jspecify.annotations.NullMarked;
