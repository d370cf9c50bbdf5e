package dev.shardway.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.zookeeper.KeeperException;
import org.jspecify.annotations.Nullable;

/**
 * Small named records in ZooKeeper that tell operators what goes on, such as a drain. Play depends
 * on none. Reads answer from a cache. A change completes once it is made and cached, and waits
 * through an outage, but fails when the session is closed. For any thread.
 */
public final class Notices {
  private record Notice(String name, String json) {}

  /** Without {@code data} it is a removal. */
  private static final class Change {
    final byte @Nullable [] data;
    final boolean isHeld;
    final CompletableFuture<Void> made = new CompletableFuture<>();

    Change(byte @Nullable [] data, boolean isHeld) {
      this.data = data;
      this.isHeld = isHeld;
    }

    void end(@Nullable Throwable error) {
      if (error == null) {
        made.complete(null);
      } else {
        made.completeExceptionally(error);
      }
    }
  }

  private final Session session;
  private final Mirror<Notice> mirror;
  private final Map<String, Change> pending = new ConcurrentHashMap<>();
  private volatile Map<String, String> cache = Map.of();

  // The session thread's own.
  private final Map<String, byte[]> held = new HashMap<>();

  Notices(Session session) {
    this.session = session;
    mirror = new Mirror<>("notices", data -> NodeJson.read(data, Notice.class), session::wake);
  }

  /** Posts a notice that ends with this process. */
  public CompletableFuture<Void> hold(String name, Record content) {
    return change(name, new Change(encode(name, content), true));
  }

  /** Posts a notice that stays until it is removed. */
  public CompletableFuture<Void> keep(String name, Record content) {
    return change(name, new Change(encode(name, content), false));
  }

  public CompletableFuture<Void> remove(String name) {
    return change(name, new Change(null, false));
  }

  public <T extends Record> Optional<T> read(String name, Class<T> type) {
    return Optional.ofNullable(cache.get(name))
        .map(json -> NodeJson.read(json.getBytes(UTF_8), type));
  }

  void reconcile(Connection connection, boolean fresh)
      throws KeeperException, InterruptedException {
    mirror.refresh(connection, fresh);
    for (Map.Entry<String, byte[]> own : held.entrySet()) {
      if (fresh || !mirror.isPresent(own.getKey())) {
        connection.hold(mirror.path(own.getKey()), own.getValue(), _ -> true);
        mirror.touch(own.getKey());
      }
    }
    Map<String, Change> changes = Map.copyOf(pending);
    for (Map.Entry<String, Change> change : changes.entrySet()) {
      make(connection, change.getKey(), change.getValue());
    }
    mirror.sweep(connection);
    mirror.report(this::show, _ -> {});
    changes.forEach(
        (node, change) -> {
          pending.remove(node, change);
          change.made.complete(null);
        });
  }

  void closed() {
    var reason = new IllegalStateException("closed before ZooKeeper took a notice");
    pending.forEach(
        (node, change) -> {
          pending.remove(node, change);
          change.end(reason);
        });
  }

  private void make(Connection connection, String node, Change change)
      throws KeeperException, InterruptedException {
    String path = mirror.path(node);
    held.remove(node);
    if (change.data == null) {
      connection.remove(path);
    } else if (change.isHeld) {
      connection.hold(path, change.data, _ -> true);
      held.put(node, change.data);
    } else {
      connection.keep(path, change.data);
    }
    mirror.touch(node);
    mirror.refresh(connection, false);
    mirror.forget(node);
  }

  private void show(List<Notice> all) {
    cache = all.stream().collect(Collectors.toMap(Notice::name, Notice::json, (first, _) -> first));
  }

  private CompletableFuture<Void> change(String name, Change change) {
    Change overtaken = pending.put(NodeNames.ofKey(name), change);
    if (overtaken != null) {
      change.made.whenComplete((_, error) -> overtaken.end(error));
    }
    session.wake();
    if (session.isClosed()) {
      closed();
    }
    return change.made.copy();
  }

  private static byte[] encode(String name, Record content) {
    return NodeJson.write(new Notice(name, new String(NodeJson.write(content), UTF_8)));
  }
}
