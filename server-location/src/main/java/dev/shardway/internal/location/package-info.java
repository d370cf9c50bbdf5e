/**
 * Location: a cache from lasting ids to instance ids, filled by the Maps. It runs on one event
 * loop.
 */
@NullMarked
package dev.shardway.internal.location;

import org.jspecify.annotations.NullMarked;
