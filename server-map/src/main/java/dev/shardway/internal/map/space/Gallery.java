package dev.shardway.internal.map.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The watchers of one kind in one cell, who share their view of all that is public. */
final class Gallery {
  final Cell cell;
  final Watcher.Kind kind;
  final List<Watcher> watchers = new ArrayList<>();

  /** What its watchers see, if that is less than all in range. Stale while it has none. */
  @Nullable Set<Entity> shown;

  /** Whether its budget makes all but its own cell one step coarser. */
  boolean isCoarsened;

  long chosenAt;

  /** During a tick, the place of its watchers' audience in the grid's list, or else -1. */
  int audienceIndex = -1;

  Gallery(Cell cell, Watcher.Kind kind) {
    this.cell = cell;
    this.kind = kind;
  }

  /** For the entities of a cell in range. */
  Track trackOf(Cell seen) {
    if (kind.level() < 2) {
      return kind.level() == 0 ? Track.LEVEL_0 : Track.LEVEL_1;
    }
    int ring = seen.ringAround(cell);
    return switch (isCoarsened ? ring + 1 : ring) {
      case 0, 1 -> Track.FINE;
      case 2 -> Track.COARSE;
      default -> Track.ROUGH;
    };
  }

  void add(Watcher watcher) {
    watcher.gallery = this;
    watcher.indexInGallery = watchers.size();
    watchers.add(watcher);
  }

  void remove(Watcher watcher) {
    Watcher last = watchers.removeLast();
    if (last != watcher) {
      watchers.set(watcher.indexInGallery, last);
      last.indexInGallery = watcher.indexInGallery;
    }
    watcher.gallery = null;
  }
}
