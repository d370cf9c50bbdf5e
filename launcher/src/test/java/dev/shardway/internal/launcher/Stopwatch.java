package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.awaitility.Awaitility;

/** The time since a fault. Only a run at the default timeouts prints and judges it. */
record Stopwatch(long start) {
  Stopwatch() {
    this(System.nanoTime());
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  void record(String event) {
    if (FaultCluster.AT_DEFAULTS) {
      System.out.println("Recovery: " + event + " after " + elapsed().toMillis() + " ms");
    }
  }

  void record(String event, Duration promised) {
    record(event);
    if (FaultCluster.AT_DEFAULTS) {
      assertThat(elapsed()).as(event).isLessThan(promised);
    }
  }

  /** Runs the check over and over, until the fault has lasted so long. */
  void repeatUntil(Duration length, Runnable check) {
    Awaitility.await()
        .pollInSameThread()
        .atMost(length.plusMinutes(1))
        .until(
            () -> {
              check.run();
              return elapsed().compareTo(length) >= 0;
            });
  }
}
