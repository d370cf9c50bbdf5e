/**
 * The updater's workings. An update blocks its caller, and checks and fetches on virtual threads.
 */
@NullMarked
package dev.shardway.internal.update;

import org.jspecify.annotations.NullMarked;
