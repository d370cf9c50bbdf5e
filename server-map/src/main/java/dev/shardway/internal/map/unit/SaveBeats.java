package dev.shardway.internal.map.unit;

import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import java.time.Duration;

/**
 * When characters are saved. Saves fall on a few beats in each interval, so that many share one
 * flush. Neighbouring ids share a beat, since their documents share the store's pages.
 */
record SaveBeats(Duration interval) {
  private static final int BEATS = 10;
  private static final int NEIGHBOURS = 64;

  /** The first save is due at the last beat within an interval, and the rest on its own beat. */
  void start(Actor unit, UnitId character, Runnable save) {
    unit.after(
        untilLastBeat(unit.now()),
        () -> {
          unit.every(untilOwnBeat(character, unit.now()), interval, save);
          save.run();
        });
  }

  Duration untilLastBeat(long now) {
    return interval.minusNanos(Math.floorMod(now, beatNanos()));
  }

  Duration untilOwnBeat(UnitId character, long now) {
    long own = Math.floorMod(character.value() / NEIGHBOURS, BEATS) * beatNanos();
    return interval.minusNanos(Math.floorMod(now - own, interval.toNanos()));
  }

  private long beatNanos() {
    return interval.toNanos() / BEATS;
  }
}
