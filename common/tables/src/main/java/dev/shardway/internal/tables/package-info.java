/**
 * Design tables, read into typed records. A file becomes grids of cells (or JSON objects), those
 * become sheets of named columns, and those become records. Loading blocks the calling thread; what
 * it returns is immutable.
 */
@NullMarked
package dev.shardway.internal.tables;

import org.jspecify.annotations.NullMarked;
