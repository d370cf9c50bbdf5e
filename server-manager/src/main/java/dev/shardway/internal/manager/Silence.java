package dev.shardway.internal.manager;

import java.nio.file.attribute.FileTime;
import java.time.Duration;

/** Measures how long one child has gone without a {@link Pulse}. */
final class Silence {
  /** A JVM's start can be slow on a busy machine. */
  private static final Duration FIRST_BEAT = Duration.ofMinutes(2);

  /** In a longer gap the Manager stood still, and most likely the whole machine with it. */
  private static final long MAX_GAP_NANOS = Duration.ofSeconds(1).toNanos();

  private FileTime lastBeat = RunFolder.NO_BEAT;
  private long lastLook;
  private long nanos;

  Silence(long now) {
    lastLook = now;
  }

  /** Beats are compared only with each other, so setting the clock does no harm. */
  boolean exceeds(Duration limit, FileTime beat, long now) {
    nanos = beat.equals(lastBeat) ? nanos + Math.min(now - lastLook, MAX_GAP_NANOS) : 0;
    lastBeat = beat;
    lastLook = now;
    return nanos >= limit.toNanos()
        && (!beat.equals(RunFolder.NO_BEAT) || nanos >= FIRST_BEAT.toNanos());
  }

  Duration length() {
    return Duration.ofNanos(nanos);
  }
}
