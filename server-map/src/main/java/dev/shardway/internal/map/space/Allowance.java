package dev.shardway.internal.map.space;

import java.util.List;
import java.util.stream.Stream;

/**
 * The speeds that a client may keep. It hears of a change a round trip late, so a former speed is
 * allowed for that much longer.
 */
final class Allowance {
  /** A speed in metres a second, from one time until another. */
  private record Spell(long from, long until, float speed) {}

  /** As far back as {@link #distance} is asked. */
  private static final long MEMORY_NANOS = 1_000_000_000;

  /** Mostly the shared empty list, so that a report need not fetch one from memory. */
  private List<Spell> former = List.of();

  private float speed;
  private long since;

  Allowance(float speed, long now) {
    this.speed = speed;
    since = now - MEMORY_NANOS;
  }

  void change(float next, long now, long graceNanos) {
    former = spellsKnownAt(now);
    if (now != since) {
      Spell ended = new Spell(since, now + graceNanos, speed);
      former = Stream.concat(former.stream(), Stream.of(ended)).toList();
    }
    speed = next;
    since = now;
  }

  /** In metres a second. */
  float speedAt(long time) {
    float most = time - since >= 0 ? speed : 0;
    for (Spell spell : former) {
      if (time - spell.from() >= 0 && time - spell.until() < 0) {
        most = Math.max(most, spell.speed());
      }
    }
    return most;
  }

  /** For how many more nanoseconds a speed above the present one is allowed. */
  long nanosAbove(long now) {
    return former.stream()
        .filter(spell -> spell.speed() > speed)
        .mapToLong(spell -> spell.until() - now)
        .reduce(0, Math::max);
  }

  /** The most metres that it may go between two times. */
  double distance(long from, long to) {
    if (former.isEmpty()) {
      return speed * Math.max(0, to - (from - since < 0 ? since : from)) / 1e9;
    }
    former = spellsKnownAt(to);
    double metres = 0;
    for (long start = from, end; start - to < 0; start = end) {
      end = sooner(to, since, start);
      for (Spell spell : former) {
        end = sooner(sooner(end, spell.from(), start), spell.until(), start);
      }
      metres += speedAt(start) * (end - start) / 1e9;
    }
    return metres;
  }

  private List<Spell> spellsKnownAt(long now) {
    List<Spell> known =
        former.stream().filter(spell -> now - spell.until() <= MEMORY_NANOS).toList();
    return known.isEmpty() ? List.of() : known;
  }

  private static long sooner(long end, long other, long after) {
    return other - after > 0 && other - end < 0 ? other : end;
  }
}
