/** The cluster and the clock behind the test kit. It runs on the test's thread. */
@NullMarked
package dev.shardway.internal.harness;

import org.jspecify.annotations.NullMarked;
