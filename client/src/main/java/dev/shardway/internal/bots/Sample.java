package dev.shardway.internal.bots;

import java.time.Duration;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/**
 * What a swarm did over a span of time.
 *
 * @param players the bots on a map at the span's end
 * @param moves the paths that bots received, for any unit
 * @param drops the sessions that ended against a bot's will
 * @param latency microseconds from when a click was due until the bot's own path came
 */
public record Sample(
    Duration span,
    int players,
    long clicks,
    long moves,
    long transfers,
    long drops,
    Histogram latency) {

  public static Sample empty() {
    return new Sample(Duration.ZERO, 0, 0, 0, 0, 0, new Histogram(Meter.DIGITS));
  }

  /** This span and the one after it, as one. */
  public Sample plus(Sample next) {
    Histogram both = latency.copy();
    both.add(next.latency);
    return new Sample(
        span.plus(next.span),
        next.players,
        clicks + next.clicks,
        moves + next.moves,
        transfers + next.transfers,
        drops + next.drops,
        both);
  }

  public String describe() {
    double seconds = Math.max(span.toNanos(), 1) / 1e9;
    String rates =
        String.format(
            Locale.ROOT,
            "%d players, %.0f clicks/s, %.0f moves/s",
            players,
            clicks / seconds,
            moves / seconds);
    String times =
        latency.getTotalCount() == 0
            ? "-"
            : String.format(Locale.ROOT, "p50 %.1f ms, p99 %.1f ms", millisAt(50), millisAt(99));
    return rates
        + ", latency "
        + times
        + (transfers == 0 ? "" : ", " + transfers + " transfers")
        + (drops == 0 ? "" : ", " + drops + " dropped");
  }

  private double millisAt(double percentile) {
    return latency.getValueAtPercentile(percentile) / 1e3;
  }
}
