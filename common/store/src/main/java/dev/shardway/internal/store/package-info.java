/**
 * Documents with one owner each, in MongoDB or SQLite. A {@code Store} blocks and is thread-safe;
 * event loops use it through an {@code AsyncStore}, whose futures complete on its own threads.
 */
@NullMarked
package dev.shardway.internal.store;

import org.jspecify.annotations.NullMarked;
