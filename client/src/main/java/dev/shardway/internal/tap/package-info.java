/** Lets load tools read a session's frames in place, on its network thread. */
@NullMarked
package dev.shardway.internal.tap;

import org.jspecify.annotations.NullMarked;
