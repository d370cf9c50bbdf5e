package dev.shardway.internal.net;

import java.util.concurrent.TimeUnit;

/** Allows a steady rate, and a burst on top of it. */
public final class TokenBucket {
  private final long nanosEach;
  private final long burstNanos;
  private long emptyAt;

  /** A rate of 0 allows everything. */
  public TokenBucket(int perSecond, int burst, long now) {
    nanosEach = perSecond == 0 ? 0 : TimeUnit.SECONDS.toNanos(1) / perSecond;
    burstNanos = nanosEach * Math.max(1, burst);
    emptyAt = now - burstNanos;
  }

  public boolean tryTake(long now) {
    return tryTake(1, now);
  }

  /** A cost above the burst takes the whole burst. */
  public boolean tryTake(int cost, long now) {
    long price = Math.max(nanosEach, Math.min(cost * nanosEach, burstNanos));
    long credit = Math.min(now - emptyAt, burstNanos);
    if (credit < price) {
      return false;
    }
    emptyAt = now - credit + price;
    return true;
  }
}
