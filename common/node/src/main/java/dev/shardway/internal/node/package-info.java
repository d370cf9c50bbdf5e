/**
 * What every server process has: event loops, links, the store and its place in the cluster. For
 * any thread, unless a class says otherwise.
 */
@NullMarked
package dev.shardway.internal.node;

import org.jspecify.annotations.NullMarked;
