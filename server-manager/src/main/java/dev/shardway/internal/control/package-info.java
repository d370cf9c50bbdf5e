/**
 * An operator's orders to running processes, over inner links. {@code Control} takes them on a
 * server's first loop; the rest blocks, on the thread of a command or of the admin API.
 */
@NullMarked
package dev.shardway.internal.control;

import org.jspecify.annotations.NullMarked;
