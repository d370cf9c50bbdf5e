package dev.shardway.internal.map;

import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Lets a process's units leave their closing scenes one after another, while the rest play on. All
 * at once, each would stand still until nearly all had moved. For any thread.
 */
final class Evictions {
  /** Each move costs a whole view at a Map, a Gate and a client. */
  private static final Duration GAP = Duration.ofMillis(25);

  /** A crowd moves with smaller gaps, so as to take no longer. */
  private static final Duration SPREAD = Duration.ofSeconds(13);

  /** After this a unit goes out of turn, so that a slow store still saves all before the end. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(15);

  private final SequencedSet<Unit> waiting = new LinkedHashSet<>();
  private final Set<Unit> underway = new HashSet<>();
  private int crowd;

  /** How many may be underway. It starts at one, as the first meets code that has never run. */
  private int width = 1;

  synchronized void add(Unit unit) {
    if (!underway.contains(unit) && waiting.add(unit)) {
      after(LONGEST_WAIT, () -> begin(unit));
      boolean isIdle = crowd == 0;
      crowd = Math.max(crowd, waiting.size());
      if (isIdle) {
        step();
      }
    }
  }

  /** The unit has left its scene, for whatever reason. */
  synchronized void ended(Unit unit) {
    waiting.remove(unit);
    if (underway.remove(unit)) {
      width++;
    }
  }

  private synchronized void step() {
    if (waiting.isEmpty()) {
      crowd = 0;
      return;
    }
    if (underway.size() < width) {
      begin(waiting.getFirst());
    }
    Duration share = SPREAD.dividedBy(crowd);
    after(share.compareTo(GAP) < 0 ? share : GAP, this::step);
  }

  private synchronized void begin(Unit unit) {
    if (waiting.remove(unit)) {
      underway.add(unit);
      unit.strand().execute(() -> Travel.toSuccessor(unit));
    }
  }

  private static void after(Duration delay, Runnable code) {
    CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS).execute(code);
  }
}
