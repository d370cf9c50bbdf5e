/** The command line. Commands run on the main thread. */
@NullMarked
package dev.shardway.internal.launcher;

import org.jspecify.annotations.NullMarked;
