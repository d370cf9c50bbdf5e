package dev.shardway.internal.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.zookeeper.KeeperException;

/**
 * Keys that at most one actor of the cluster holds, for as long as its process lives. Calls take
 * effect in the order in which they are made. Look-ups answer from a cache, which loses no holder
 * during an outage of ZooKeeper, or in the grace period after one.
 */
public final class Claims {
  /** In chars. */
  public static final int MAX_KEY_LENGTH = 1024;

  private record Claim(String key, long instanceId, String process) {
    static Claim decode(byte[] data) {
      FlatJson json = new FlatJson(data);
      return new Claim(
          json.text("key"), Long.parseLong(json.text("instanceId")), json.text("process"));
    }

    byte[] encode() {
      return FlatJson.write(
          json -> {
            json.writeStringField("key", key);
            json.writeStringField("instanceId", Long.toString(instanceId));
            json.writeStringField("process", process);
          });
    }
  }

  private sealed interface Request {}

  private record Acquire(Claim claim, CompletableFuture<Boolean> answer) implements Request {}

  private record Release(String key) implements Request {}

  /** Marks this process's nodes across sessions. */
  private final String process = UUID.randomUUID().toString();

  private final Session session;
  private final Mirror<Claim> mirror;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
  private final Listeners<Runnable> changeListeners = new Listeners<>();
  private final Listeners<Consumer<String>> lossListeners = new Listeners<>();
  private volatile Map<String, Long> holders = Map.of();

  // The session thread's own.
  private final Map<String, Claim> held = new HashMap<>();
  private boolean wasSettled = true;

  Claims(Session session) {
    this.session = session;
    this.mirror = new Mirror<>("claims", Claim::decode, session::wake);
  }

  /**
   * Answers true if the instance now holds the key. It answers false if another holds it, during an
   * outage and in the grace period. It waits before the first connection, and when the connection
   * breaks in mid-attempt.
   */
  public CompletableFuture<Boolean> acquire(String key, long instanceId) {
    if (key.length() > MAX_KEY_LENGTH) {
      return CompletableFuture.failedFuture(
          new IllegalArgumentException(
              "a key of " + key.length() + " characters is longer than " + MAX_KEY_LENGTH));
    }
    if (session.hasEverConnected() && !session.isSettled()) {
      return CompletableFuture.completedFuture(false);
    }
    Acquire request = new Acquire(new Claim(key, instanceId, process), new CompletableFuture<>());
    requests.add(request);
    session.wake();
    if (session.isClosed()) {
      closed();
    }
    return request.answer();
  }

  /** Gives the key up, if this process holds it. */
  public void release(String key) {
    requests.add(new Release(key));
    session.wake();
  }

  public OptionalLong holder(String key) {
    Long holder = holders.get(key);
    return holder == null ? OptionalLong.empty() : OptionalLong.of(holder);
  }

  public Map<String, Long> holders() {
    return holders;
  }

  /** Tells of each later change to the cache, and of the end of a grace period: time to retry. */
  public void onChange(Runnable listener) {
    changeListeners.add(listener);
  }

  /** Tells of a key that this process held, and that another took while its session was lost. */
  public void onLost(Consumer<String> listener) {
    lossListeners.add(listener);
  }

  void load(Connection connection) throws KeeperException, InterruptedException {
    mirror.refresh(connection, true);
    publishHolders();
  }

  void reconcile(Connection connection, boolean fresh)
      throws KeeperException, InterruptedException {
    mirror.refresh(connection, false);
    // A request stays queued until it is done, so that a broken attempt is taken up again.
    for (Request next : List.copyOf(requests)) {
      switch (next) {
        case Acquire(Claim claim, CompletableFuture<Boolean> answer) -> {
          boolean won = tryToHold(connection, claim);
          publishHolders();
          answer.complete(won);
        }
        case Release(String key) -> drop(connection, key);
      }
      requests.remove(next);
    }
    takeAgain(connection, fresh);
    mirror.sweep(connection);
    publishHolders();
    boolean settled = connection.isSettled();
    if (settled && (fresh || !wasSettled)) {
      changeListeners.tell(Runnable::run);
    }
    wasSettled = settled;
  }

  private boolean tryToHold(Connection connection, Claim claim)
      throws KeeperException, InterruptedException {
    Claim former = held.get(claim.key());
    if (former != null) {
      return former.equals(claim) && hold(connection, claim);
    }
    if (!connection.isSettled()) {
      // Only an attempt that went through before the connection broke still counts.
      byte[] found = connection.read(mirror.path(NodeNames.of(claim.key())));
      if (found == null || !isOurs(found)) {
        return false;
      }
    }
    return hold(connection, claim);
  }

  private void takeAgain(Connection connection, boolean all)
      throws KeeperException, InterruptedException {
    for (Claim claim : List.copyOf(held.values())) {
      if ((all || !mirror.isPresent(NodeNames.of(claim.key()))) && !hold(connection, claim)) {
        held.remove(claim.key());
        publishHolders();
        lossListeners.tell(listener -> listener.accept(claim.key()));
      }
    }
  }

  private boolean hold(Connection connection, Claim claim)
      throws KeeperException, InterruptedException {
    String name = NodeNames.of(claim.key());
    boolean won = connection.hold(mirror.path(name), claim.encode(), this::isOurs);
    if (won) {
      held.put(claim.key(), claim);
    }
    mirror.touch(name);
    mirror.refresh(connection, false);
    return won;
  }

  private void drop(Connection connection, String key)
      throws KeeperException, InterruptedException {
    if (held.containsKey(key)) {
      String name = NodeNames.of(key);
      connection.drop(mirror.path(name), this::isOurs);
      held.remove(key);
      mirror.touch(name);
      mirror.refresh(connection, false);
      mirror.forget(name);
    }
  }

  private boolean isOurs(byte[] data) {
    try {
      return Claim.decode(data).process().equals(process);
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  private void publishHolders() {
    mirror.report(
        claims -> {
          holders =
              claims.stream()
                  .collect(
                      Collectors.toUnmodifiableMap(
                          Claim::key, Claim::instanceId, (first, _) -> first));
          changeListeners.tell(Runnable::run);
        },
        _ -> {});
  }

  void closed() {
    for (Request request; (request = requests.poll()) != null; ) {
      if (request instanceof Acquire acquire) {
        acquire.answer().complete(false);
      }
    }
  }
}
