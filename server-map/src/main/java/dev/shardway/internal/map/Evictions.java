package dev.shardway.internal.map;

import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Lets a process's units leave their closing scenes a few at a time, while the rest play on. All at
 * once, each would stand still until nearly all had moved. For any thread.
 */
final class Evictions {
  private static final int WIDEST = 8;

  /** After this a unit goes out of turn, so that a slow store still saves all before the end. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private final SequencedSet<Unit> waiting = new LinkedHashSet<>();
  private final Set<Unit> underway = new HashSet<>();

  /** It starts at one, since the first to move meet code that has never run. */
  private int width = 1;

  synchronized void add(Unit unit) {
    if (!underway.contains(unit) && waiting.add(unit)) {
      CompletableFuture.delayedExecutor(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)
          .execute(() -> begin(unit));
      fill();
    }
  }

  /** The unit has left its scene, for whatever reason. */
  synchronized void ended(Unit unit) {
    waiting.remove(unit);
    if (underway.remove(unit)) {
      width = Math.min(width + 1, WIDEST);
      fill();
    }
  }

  private void fill() {
    while (underway.size() < width && !waiting.isEmpty()) {
      begin(waiting.getFirst());
    }
  }

  private synchronized void begin(Unit unit) {
    if (waiting.remove(unit)) {
      underway.add(unit);
      unit.strand().execute(() -> Travel.toSuccessor(unit));
    }
  }
}
