package dev.shardway.internal.store;

import com.mongodb.MongoException;
import com.mongodb.ReadConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.bson.BsonArray;
import org.bson.BsonDocument;

/**
 * A process that dies in the midst of a transaction leaves its documents locked, and MongoDB would
 * let a minute pass. So one whose own call takes long aborts the transactions that have stalled.
 * That is always safe: none of them has committed, and a live owner runs its own again.
 */
final class StalledTransactions implements AutoCloseable {
  static final String APPLICATION = "shardway";

  private static final long STALL_MICROS = 2_000_000;
  private static final long LOOK_MILLIS = 1000;

  /** Without allUsers it shows the caller's own, which needs no privilege to see or to kill. */
  private static final List<BsonDocument> STALLED =
      List.of(
          BsonDocument.parse("{$currentOp: {idleSessions: true, localOps: true}}"),
          BsonDocument.parse(
              "{$match: {type: 'idleSession', appName: '%s', 'transaction.timeInactiveMicros': {$gte: %d}}}"
                  .formatted(APPLICATION, STALL_MICROS)));

  private final MongoDatabase admin;
  private final Map<Thread, Long> callsSince = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("store-stalls").factory());

  StalledTransactions(MongoClient client) {
    admin = client.getDatabase("admin").withReadConcern(ReadConcern.LOCAL);
    timer.scheduleWithFixedDelay(this::look, LOOK_MILLIS, LOOK_MILLIS, TimeUnit.MILLISECONDS);
  }

  <T> T watching(Supplier<T> call) {
    callsSince.put(Thread.currentThread(), System.nanoTime());
    try {
      return call.get();
    } finally {
      callsSince.remove(Thread.currentThread());
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }

  private void look() {
    long limit = System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS);
    if (callsSince.values().stream().noneMatch(since -> since - limit < 0)) {
      return;
    }
    try {
      BsonArray sessions = new BsonArray();
      for (BsonDocument stalled : admin.aggregate(STALLED, BsonDocument.class)) {
        sessions.add(new BsonDocument("id", stalled.getDocument("lsid").getBinary("id")));
      }
      // An empty list would mean all of this user's sessions.
      if (!sessions.isEmpty()) {
        admin.runCommand(new BsonDocument("killSessions", sessions));
      }
    } catch (MongoException _) {
      // The slow call reports a server that is away, and MongoDB's own limit still holds.
    }
  }
}
