/**
 * The stored formats of an asset release, shared by the publisher and the updater: the manifest,
 * chunk lists and signatures. Immutable values, for any thread.
 */
@NullMarked
package dev.shardway.internal.release;

import org.jspecify.annotations.NullMarked;
