package dev.shardway.internal.map.space;

import dev.shardway.game.Point;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The squares of a grid that hold something. Each has the 5 by 5 around it in range. */
final class Cells {
  private static final int REACH = 2;
  private static final float MARGIN = 0.25f;

  /** In metres. */
  final float size;

  private final Long2ObjectOpenHashMap<Cell> cells = new Long2ObjectOpenHashMap<>();

  Cells(float viewRadius) {
    size = viewRadius / REACH;
  }

  static boolean sees(@Nullable Cell one, @Nullable Cell other) {
    return one != null
        && other != null
        && Math.abs(one.x - other.x) <= REACH
        && Math.abs(one.z - other.z) <= REACH;
  }

  boolean areInRange(Point one, Point other) {
    return Math.abs(index(one.x()) - index(other.x())) <= REACH
        && Math.abs(index(one.z()) - index(other.z())) <= REACH;
  }

  int count() {
    return cells.size();
  }

  Cell at(Point position, long now) {
    int x = index(position.x());
    int z = index(position.z());
    return cells.computeIfAbsent(key(x, z), _ -> new Cell(x, z, size, now));
  }

  void dropIfEmpty(Cell cell) {
    if (cell.isEmpty()) {
      cells.remove(key(cell.x, cell.z));
    }
  }

  boolean isInItsCell(Entity entity, Point position) {
    Cell cell = entity.cell;
    return cell != null && cell.x == index(position.x()) && cell.z == index(position.z());
  }

  /** The share of a straight way that stays in its first cell, less a margin for rounding. */
  float shareInCell(Point from, Point to) {
    return Math.min(shareInCell(from.x(), to.x()), shareInCell(from.z(), to.z()));
  }

  private float shareInCell(float from, float to) {
    int cell = index(from);
    if (index(to) == cell) {
      return 1;
    }
    float room = to > from ? (cell + 1) * size - from : from - cell * size;
    return Math.max(0, room - MARGIN) / Math.abs(to - from);
  }

  /** Between ticks: the entities of the cells that lie within a square about the point. */
  Stream<Entity> near(Point centre, float reach) {
    int west = index(centre.x() - reach);
    int east = index(centre.x() + reach);
    int south = index(centre.z() - reach);
    int north = index(centre.z() + reach);
    List<Entity> found = new ArrayList<>();
    Consumer<@Nullable Cell> take =
        cell -> {
          if (cell != null) {
            found.addAll(cell.entities);
            found.addAll(cell.hidden);
          }
        };
    if (((double) east - west + 1) * ((double) north - south + 1) > cells.size()) {
      cells.values().forEach(take);
    } else {
      for (long x = west; x <= east; x++) {
        for (long z = south; z <= north; z++) {
          take.accept(cells.get(key((int) x, (int) z)));
        }
      }
    }
    return found.stream();
  }

  List<Cell> around(@Nullable Cell centre) {
    List<Cell> found = new ArrayList<>();
    aroundExcept(centre, null, found::add);
    return found;
  }

  /** Visits, once each, the cells in range of either. */
  void around(@Nullable Cell first, @Nullable Cell second, Consumer<Cell> visitor) {
    aroundExcept(first, null, visitor);
    if (second != first) {
      aroundExcept(second, first, visitor);
    }
  }

  /** All that is public in range of a cell, once this tick's travellers have arrived. */
  List<Entity> inRange(Cell centre) {
    List<Entity> entities = new ArrayList<>();
    for (Cell cell : around(centre)) {
      entities.addAll(cell.entities);
      for (Group group : cell.travellers) {
        if (group.to == cell) {
          entities.addAll(group.members);
        }
      }
    }
    return entities;
  }

  private void aroundExcept(@Nullable Cell centre, @Nullable Cell done, Consumer<Cell> visitor) {
    if (centre == null) {
      return;
    }
    for (int x = centre.x - REACH; x <= centre.x + REACH; x++) {
      for (int z = centre.z - REACH; z <= centre.z + REACH; z++) {
        Cell cell = cells.get(key(x, z));
        if (cell != null && !sees(done, cell)) {
          visitor.accept(cell);
        }
      }
    }
  }

  private int index(float coordinate) {
    return (int) Math.floor(coordinate / size);
  }

  private static long key(int x, int z) {
    return (long) x << Integer.SIZE | Integer.toUnsignedLong(z);
  }
}
