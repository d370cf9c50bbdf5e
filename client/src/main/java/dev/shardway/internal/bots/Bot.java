package dev.shardway.internal.bots;

import dev.shardway.client.Position;
import dev.shardway.client.RequestException;
import dev.shardway.client.Session;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** One player: logs in, clicks about, and logs in again if it is dropped. Ends when interrupted. */
final class Bot implements Runnable {
  private static final long FIRST_RETRY_MILLIS = 100;
  private static final long LAST_RETRY_MILLIS = 5000;
  private static final long NEVER = Long.MAX_VALUE / 4;

  private final Swarm swarm;
  private final Plan plan;
  private final Meter meter;
  private final String account;
  private final SplittableRandom random;

  /** Apart from the rest, so that retries do not change where a seed's bots click. */
  private final SplittableRandom jitter;

  private long retryMillis = FIRST_RETRY_MILLIS;
  private int map = -1;

  Bot(Swarm swarm, int number, SplittableRandom random) {
    this.swarm = swarm;
    this.random = random;
    jitter = random.split();
    plan = swarm.plan;
    meter = swarm.meter;
    account = plan.accountPrefix() + number;
  }

  @Override
  public void run() {
    try {
      while (visit()) {
        Thread.sleep(retryMillis + jitter.nextLong(retryMillis));
        retryMillis = Math.min(2 * retryMillis, LAST_RETRY_MILLIS);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns whether to try again. */
  private boolean visit() throws InterruptedException {
    Visit visit = new Visit(meter);
    try (Session session = enter(visit)) {
      swarm.played();
      meter.players.incrementAndGet();
      try {
        play(session, visit);
      } finally {
        meter.players.decrementAndGet();
      }
      meter.drops.increment();
      swarm.report(visit.ending());
      return true;
    } catch (RequestException e) {
      return swarm.isWorthRetrying(e);
    }
  }

  private Session enter(Visit visit) throws InterruptedException {
    swarm.logins.acquire();
    Session session = null;
    try {
      session = await(swarm.client.login(account, plan.password(), visit));
      await(session.enterMap());
      if (!plan.maps().isEmpty()) {
        map = -1;
        transfer(session);
      }
      return session;
    } catch (RequestException e) {
      if (session != null) {
        session.close();
      }
      throw e;
    } finally {
      swarm.logins.release();
    }
  }

  /** Clicks keep their schedule whatever the server does, so a stall shows in the latency. */
  private void play(Session session, Visit visit) throws InterruptedException {
    long start = System.nanoTime();
    long period = plan.clicksPerSecond() == 0 ? NEVER : (long) (1e9 / plan.clicksPerSecond());
    long nextClick = start + (period == NEVER ? NEVER : random.nextLong(period));
    long nextTransfer = start + stay();
    while (visit.lastsUntil(nextClick - nextTransfer < 0 ? nextClick : nextTransfer)) {
      if (nextClick - nextTransfer < 0) {
        click(session, visit, nextClick);
        nextClick += period;
      } else {
        roam(session);
        long now = System.nanoTime();
        nextTransfer = now + stay();
        nextClick = nextClick - now < 0 ? now : nextClick;
      }
    }
    if (System.nanoTime() - start > LAST_RETRY_MILLIS * 1_000_000) {
      retryMillis = FIRST_RETRY_MILLIS;
    }
  }

  private void click(Session session, Visit visit, long due) {
    Position home = visit.arrival(session);
    if (home != null) {
      Position target = new Position(home.x() + offset(), home.y(), home.z() + offset());
      visit.clicks.add(target, due);
      session.click(target);
      meter.clicks.increment();
    }
  }

  private void roam(Session session) throws InterruptedException {
    try {
      transfer(session);
    } catch (RequestException e) {
      swarm.report(String.valueOf(e.getMessage()));
    }
  }

  private void transfer(Session session) throws InterruptedException {
    List<Integer> others = plan.maps().stream().filter(index -> index != map).toList();
    int next = others.get(random.nextInt(others.size()));
    await(session.transfer(next));
    map = next;
    meter.transfers.increment();
  }

  private float offset() {
    return (float) ((random.nextDouble() - 0.5) * plan.area());
  }

  private long stay() {
    return plan.maps().size() < 2
        ? NEVER
        : (long) (plan.stay().toNanos() * random.nextDouble(0.5, 1.5));
  }

  private static <T extends @Nullable Object> T await(CompletableFuture<T> future)
      throws InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
