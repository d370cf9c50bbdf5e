/**
 * The Map: scenes and their units. A scene and its units share a strand, on one of the process's
 * event loops.
 */
@NullMarked
package dev.shardway.internal.map;

import org.jspecify.annotations.NullMarked;
