package dev.shardway.internal.bots;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.shardway.client.Entity;
import dev.shardway.client.Position;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** What a bot hears during one session. */
final class Visit implements SessionListener {
  final Clicks clicks = new Clicks();

  private final Meter meter;
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable Entity self;
  private volatile @Nullable Position arrival;
  private volatile String ending = "the session was closed";

  Visit(Meter meter) {
    this.meter = meter;
  }

  /** Where the bot's unit appeared on its present map, once it has. */
  synchronized @Nullable Position arrival(Session session) {
    if (self == null) {
      // The unit may have been announced before the reply that gave its id.
      session.self().ifPresent(this::arrive);
    }
    return arrival;
  }

  /** Returns false, early, if the session closes. */
  boolean lastsUntil(long time) throws InterruptedException {
    return !closed.await(time - System.nanoTime(), NANOSECONDS);
  }

  String ending() {
    return ending;
  }

  @Override
  public synchronized void onEntityEntered(Session session, Entity unit) {
    if (session.self().orElse(null) == unit) {
      arrive(unit);
    }
  }

  @Override
  public void onEntityChanged(Session session, Entity unit) {
    meter.moves.increment();
    if (unit == self) {
      long now = System.nanoTime();
      clicks
          .answeredBy(unit.path())
          .ifPresent(due -> meter.latency.recordValue(NANOSECONDS.toMicros(now - due)));
    }
  }

  @Override
  public void onClose(Session session, @Nullable IOException cause) {
    if (cause != null) {
      ending = String.valueOf(cause.getMessage());
    }
    closed.countDown();
  }

  private void arrive(Entity unit) {
    arrival = unit.position();
    self = unit;
  }
}
