package dev.shardway.internal.manager;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Waits during start-up, says now and then what for, and gives up when asked to stop. */
public final class Waiter {
  private static final long POLL_MILLIS = 50;
  private static final Duration REPORT_EVERY = Duration.ofSeconds(15);

  private final CountDownLatch stop;
  private final PrintWriter out;

  public Waiter(CountDownLatch stop, PrintWriter out) {
    this.stop = stop;
    this.out = out;
  }

  /** Returns true once nothing is missing, or false if asked to stop first. */
  public boolean until(Supplier<List<String>> missing) throws InterruptedException {
    long reported = System.nanoTime();
    while (stop.getCount() > 0) {
      List<String> now = missing.get();
      if (now.isEmpty()) {
        return true;
      }
      if (System.nanoTime() - reported > REPORT_EVERY.toNanos()) {
        reported = System.nanoTime();
        out.println("Waiting for " + String.join(", ", now));
      }
      pause();
    }
    return false;
  }

  /** Returns false if asked to stop. */
  boolean pause() throws InterruptedException {
    return !stop.await(POLL_MILLIS, TimeUnit.MILLISECONDS);
  }
}
