package dev.shardway.internal.map.space;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A square of the grid that holds something. */
final class Cell {
  private static final long TRAFFIC_LASTS_NANOS = 250_000_000;

  final int x;
  final int z;
  private final float size;

  /** The public ones. */
  final List<Entity> entities = new ArrayList<>();

  final List<Entity> hidden = new ArrayList<>(0);
  final List<Gallery> galleries = new ArrayList<>(0);

  /** Set during a tick. */
  @Nullable Group stayers;

  /** The groups that come from here or go here, during a tick. */
  final List<Group> travellers = new ArrayList<>(0);

  /** By track, and NaN where it has not been added up since {@link #trafficAt}. */
  private final float[] traffic = new float[Track.values().length];

  private long trafficAt;

  Cell(int x, int z, float size, long now) {
    this.size = size;
    this.x = x;
    this.z = z;
    trafficAt = now - TRAFFIC_LASTS_NANOS;
  }

  Gallery gallery(Watcher.Kind kind) {
    for (Gallery gallery : galleries) {
      if (gallery.kind.equals(kind)) {
        return gallery;
      }
    }
    galleries.add(new Gallery(this, kind));
    return galleries.getLast();
  }

  /** 0 for that cell itself, 1 for those next to it, and so on. */
  int ringAround(Cell centre) {
    return Math.max(Math.abs(x - centre.x), Math.abs(z - centre.z));
  }

  /** The least distance between the two along an axis, in metres. */
  float gapTo(Cell other) {
    return Math.max(0, ringAround(other) - 1) * size;
  }

  boolean isEmpty() {
    return entities.isEmpty() && hidden.isEmpty();
  }

  /** The bytes a second that its public entities cost a watcher, as of a moment ago. */
  float traffic(Track track, long now) {
    if (now - trafficAt >= TRAFFIC_LASTS_NANOS) {
      trafficAt = now;
      Arrays.fill(traffic, Float.NaN);
    }
    if (Float.isNaN(traffic[track.index])) {
      float sum = 0;
      for (Entity entity : entities) {
        sum += entity.traffic(track, now);
      }
      traffic[track.index] = sum;
    }
    return traffic[track.index];
  }

  /** To the list that {@link Entity#wasHidden} names. */
  void add(Entity entity) {
    List<Entity> list = entity.wasHidden ? hidden : entities;
    entity.cell = this;
    entity.indexInCell = list.size();
    list.add(entity);
  }

  void remove(Entity entity) {
    List<Entity> list = entity.wasHidden ? hidden : entities;
    Entity last = list.removeLast();
    if (last != entity) {
      list.set(entity.indexInCell, last);
      last.indexInCell = entity.indexInCell;
    }
  }
}
