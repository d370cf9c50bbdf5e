package dev.shardway.internal.harness;

import dev.shardway.internal.actor.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A clock that moves when it is told to. */
final class HandClock implements Clock {
  private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  private record Alarm(long due, long order, FutureTask<?> task) {}

  private final PriorityQueue<Alarm> alarms =
      new PriorityQueue<>(Comparator.comparingLong(Alarm::due).thenComparingLong(Alarm::order));
  private long count;
  private volatile long now;

  @Override
  public long now() {
    return now;
  }

  @Override
  public Instant instant() {
    return START.plusNanos(now);
  }

  @Override
  public synchronized Future<?> at(long due, Runnable task) {
    FutureTask<?> alarm = new FutureTask<>(task, true);
    alarms.add(new Alarm(due, count++, alarm));
    return alarm;
  }

  /** On the event loop: rings the next alarm, or else moves to the limit and returns false. */
  boolean step(long limit) {
    Alarm next;
    synchronized (this) {
      next = alarms.isEmpty() || alarms.element().due() > limit ? null : alarms.remove();
    }
    now = next == null ? limit : Math.max(now, next.due());
    if (next != null) {
      next.task().run();
    }
    return next != null;
  }
}
