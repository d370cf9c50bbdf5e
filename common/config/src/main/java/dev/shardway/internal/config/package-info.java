/**
 * The cluster file, as immutable records that any thread may read, and logging as it describes.
 * Reading the file blocks, and is done once, at start.
 */
@NullMarked
package dev.shardway.internal.config;

import org.jspecify.annotations.NullMarked;
