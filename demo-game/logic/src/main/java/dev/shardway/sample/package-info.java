/** The sample game, on the public API alone: one module for each feature. */
@NullMarked
package dev.shardway.sample;

import org.jspecify.annotations.NullMarked;
