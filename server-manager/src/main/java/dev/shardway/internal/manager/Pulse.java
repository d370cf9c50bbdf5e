package dev.shardway.internal.manager;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A child's sign of life for its Manager: a thread that touches the child's pid file for as long as
 * every event loop runs a task. It needs no network, and no room on the disk.
 */
public final class Pulse implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Pulse.class);
  private static final Duration PERIOD = Duration.ofMillis(500);
  private static final Duration WARN_AFTER = Duration.ofSeconds(5);

  private final RunFolder run;
  private final String id;
  private final Thread thread;
  private volatile List<Executor> loops = List.of();

  public Pulse(RunFolder run, String id) {
    this.run = run;
    this.id = id;
    thread = Thread.ofPlatform().daemon().name("pulse").unstarted(this::keepBeating);
  }

  public Pulse start() {
    thread.start();
    return this;
  }

  /** From now on, each beat waits for these. */
  public void follow(List<? extends Executor> loops) {
    this.loops = List.copyOf(loops);
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void keepBeating() {
    try {
      while (true) {
        beat();
        Thread.sleep(PERIOD);
      }
    } catch (InterruptedException | RejectedExecutionException _) {
      // The process is stopping.
    }
  }

  private void beat() throws InterruptedException {
    for (Executor loop : loops) {
      Semaphore answer = new Semaphore(0);
      loop.execute(answer::release);
      if (!answer.tryAcquire(WARN_AFTER.toMillis(), MILLISECONDS)) {
        LOG.warn("An event loop has not answered for {} s", WARN_AFTER.toSeconds());
        answer.acquire();
      }
    }
    run.beat(id);
  }
}
