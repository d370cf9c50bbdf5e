package dev.shardway.internal.nav;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/** Square cells on the ground plan, each with the indices of the boxes that overlap it. */
final class Grid {
  private static final int MAX_ENTRIES = 32_000_000;

  private final Bounds bounds;
  private final float cellSize;
  private final int columns;
  private final int rows;
  private final int[][] cells;

  /** A box also counts for the cells within {@code margin} of it. */
  Grid(Bounds bounds, float cellSize, List<Bounds> boxes, float margin) {
    this.bounds = bounds;
    this.cellSize = cellSize;
    columns = Math.max(1, (int) Math.ceil(bounds.width() / cellSize));
    rows = Math.max(1, (int) Math.ceil(bounds.depth() / cellSize));
    int[] counts = new int[columns * rows];
    long entries = 0;
    for (Bounds box : boxes) {
      entries += forEachCell(box, margin, cell -> counts[cell]++);
      if (entries > MAX_ENTRIES) {
        throw new NavException("too many of its faces lie over one another");
      }
    }
    int[] empty = {};
    cells = new int[counts.length][];
    Arrays.setAll(cells, cell -> counts[cell] == 0 ? empty : new int[counts[cell]]);
    for (int i = boxes.size() - 1; i >= 0; i--) {
      int index = i;
      forEachCell(boxes.get(i), margin, cell -> cells[cell][--counts[cell]] = index);
    }
  }

  private int forEachCell(Bounds box, float margin, IntConsumer action) {
    int count = 0;
    for (int row = row(box.minZ() - margin); row <= row(box.maxZ() + margin); row++) {
      for (int col = column(box.minX() - margin); col <= column(box.maxX() + margin); col++) {
        action.accept(row * columns + col);
        count++;
      }
    }
    return count;
  }

  int columns() {
    return columns;
  }

  int rows() {
    return rows;
  }

  int column(double x) {
    return Math.clamp((long) ((x - bounds.minX()) / cellSize), 0, columns - 1);
  }

  int row(double z) {
    return Math.clamp((long) ((z - bounds.minZ()) / cellSize), 0, rows - 1);
  }

  int[] at(int column, int row) {
    return cells[row * columns + column];
  }
}
