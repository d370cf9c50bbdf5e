/**
 * Gets a game's code and tables into a process: from files or the store, into memory, and from one
 * version to the next. It blocks, so it runs at the start or in errands.
 */
@NullMarked
package dev.shardway.internal.edition;

import org.jspecify.annotations.NullMarked;
