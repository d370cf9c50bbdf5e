package dev.shardway.client;

/** Spaces a backlog out, a little under a Gate's default of 50 messages a second past 100. */
final class Pace {
  private static final long NANOS_EACH = 1_000_000_000 / 45;

  /** Above the cost of the longest frame, which could otherwise never leave. */
  private static final long BURST_NANOS = 70 * NANOS_EACH;

  /** When the whole burst is available again. */
  private long restedAt;

  Pace(long now) {
    restedAt = now;
  }

  /** Not above 0 if a message of this cost may leave now. */
  long nanosUntil(int cost, long now) {
    return Math.max(restedAt - now, 0) + cost * NANOS_EACH - BURST_NANOS;
  }

  /** A game that outruns the pace has a higher limit, so it runs up no debt. */
  void spend(int cost, long now) {
    restedAt = now + Math.min(Math.max(restedAt - now, 0) + cost * NANOS_EACH, BURST_NANOS);
  }
}
