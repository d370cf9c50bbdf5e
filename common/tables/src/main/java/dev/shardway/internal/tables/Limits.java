package dev.shardway.internal.tables;

/** The sizes past which a table is refused. docs/tables.md states them. */
final class Limits {
  static final int FILE_BYTES = 64 << 20;
  static final int UNPACKED_BYTES = 512 << 20;
  static final int CELLS = 5_000_000;
  static final int CELL_LENGTH = 1_000_000;
  static final int COLUMNS = 16_384;
  static final int ROWS_ABOVE_HEADER = 100;
  static final int NESTING = 32;
  static final int NUMBER_LENGTH = 100;

  private Limits() {}

  static void checkCells(long cells, Place place) {
    if (cells > CELLS) {
      throw place.mistake("the file has more than the limit of " + CELLS + " filled cells");
    }
  }
}
