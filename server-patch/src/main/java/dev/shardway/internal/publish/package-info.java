/**
 * Turns a content folder into a release in a static folder. Calls block their thread, and a lock
 * keeps two publishers out of one folder.
 */
@NullMarked
package dev.shardway.internal.publish;

import org.jspecify.annotations.NullMarked;
