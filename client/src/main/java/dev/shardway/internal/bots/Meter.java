package dev.shardway.internal.bots;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Recorder;

/** The counters that all bots of a swarm write to, from any thread. */
final class Meter {
  static final int DIGITS = 3;

  final AtomicInteger players = new AtomicInteger();
  final LongAdder clicks = new LongAdder();
  final LongAdder moves = new LongAdder();
  final LongAdder transfers = new LongAdder();
  final LongAdder drops = new LongAdder();
  final Recorder latency = new Recorder(DIGITS);

  private long since = System.nanoTime();

  /** What has happened since the last call. */
  synchronized Sample take() {
    long now = System.nanoTime();
    Duration span = Duration.ofNanos(now - since);
    since = now;
    return new Sample(
        span,
        players.get(),
        clicks.sumThenReset(),
        moves.sumThenReset(),
        transfers.sumThenReset(),
        drops.sumThenReset(),
        latency.getIntervalHistogram());
  }
}
