package dev.shardway.internal.bots;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.shardway.client.Client;
import dev.shardway.client.RequestException;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Runs a plan's bots, and measures what they see. For any thread. */
public final class Swarm implements AutoCloseable {
  private static final int LOGINS_AT_ONCE = 16;
  private static final int MAX_PROBLEMS = 20;

  final Client client;
  final Plan plan;
  final Meter meter = new Meter();
  final Semaphore logins = new Semaphore(LOGINS_AT_ONCE, true);

  private final Consumer<String> warnings;
  private final Set<String> warned = new HashSet<>();
  private final List<Thread> bots = new ArrayList<>();
  private final CountDownLatch over = new CountDownLatch(1);
  private volatile boolean hasPlayed;
  private volatile String lastProblem = "no login was answered in time";

  private Swarm(Client client, Plan plan, Consumer<String> warnings) {
    this.client = client;
    this.plan = plan;
    this.warnings = warnings;
  }

  /**
   * Starts the bots. The swarm owns the client from here on.
   *
   * @param warnings is told once of each problem that bots play on in spite of
   */
  public static Swarm start(Client client, Plan plan, Consumer<String> warnings) {
    Swarm swarm = new Swarm(client, plan, warnings);
    SplittableRandom random = new SplittableRandom(plan.seed());
    AtomicInteger left = new AtomicInteger(plan.count());
    for (int number = 1; number <= plan.count(); number++) {
      Bot bot = new Bot(swarm, number, random.split());
      swarm.bots.add(
          Thread.startVirtualThread(
              () -> {
                try {
                  bot.run();
                } finally {
                  if (left.decrementAndGet() == 0) {
                    swarm.over.countDown();
                  }
                }
              }));
    }
    return swarm;
  }

  /** Waits that long, or returns false as soon as the bots have given up. */
  public boolean runFor(Duration time) throws InterruptedException {
    return !over.await(time.toNanos(), NANOSECONDS);
  }

  /** What has happened since the last sample. */
  public Sample sample() {
    return meter.take();
  }

  /** Why no bot has played yet, if none has. */
  public Optional<String> failure() {
    return hasPlayed ? Optional.empty() : Optional.of(lastProblem);
  }

  @Override
  public void close() {
    over.countDown();
    bots.forEach(Thread::interrupt);
    client.close();
  }

  synchronized void played() {
    if (!hasPlayed) {
      hasPlayed = true;
      warned.forEach(warnings);
    }
  }

  /** Until a bot plays, problems are kept back: if none ever does, one message says why. */
  synchronized void report(String problem) {
    if (over.getCount() == 0) {
      return;
    }
    // A server's text must not steer the terminal.
    lastProblem = problem.replaceAll("\\p{Cc}", " ");
    if (warned.size() < MAX_PROBLEMS && warned.add(lastProblem) && hasPlayed) {
      warnings.accept(lastProblem);
    }
  }

  /** A cluster that never answered is a wrong address; one that has may be restarting. */
  synchronized boolean isWorthRetrying(RequestException failure) {
    report(String.valueOf(failure.getMessage()));
    return switch (failure.code()) {
      case ErrorCode.UNAVAILABLE_VALUE, ErrorCode.BAD_KEY_VALUE -> true;
      case ErrorCode.NOT_DELIVERED_VALUE, ErrorCode.CALL_FAILED_VALUE -> {
        if (!hasPlayed) {
          over.countDown();
        }
        yield hasPlayed;
      }
      default -> false;
    };
  }
}
