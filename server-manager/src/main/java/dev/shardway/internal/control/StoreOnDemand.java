package dev.shardway.internal.control;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.shardway.game.Refusal;
import dev.shardway.internal.config.StoreConfig;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.records.Names;
import dev.shardway.internal.store.AsyncStore;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Store;
import dev.shardway.internal.store.Stores;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store, opened at its first use, for an operator who would rather hear of an outage than wait.
 */
public final class StoreOnDemand implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private record Opened(Store database, AsyncStore store) {}

  private final StoreConfig config;
  private @Nullable CompletableFuture<Opened> opening;

  public StoreOnDemand(StoreConfig config) {
    this.config = config;
  }

  Optional<Document> read(Key key) {
    return await(readSoon(key), "the database does not answer");
  }

  /** The name may be any text. */
  Optional<Document> readNamed(String name, Function<String, Key> keyOf) {
    return Names.keyIfAny(name, keyOf).flatMap(this::read);
  }

  CompletableFuture<Optional<Document>> readSoon(Key key) {
    return opened().thenCompose(open -> open.store().read(key));
  }

  List<Document> page(String collection, @Nullable String after, int limit) {
    return await(
        opened().thenCompose(open -> open.store().page(collection, after, limit)),
        "the database does not answer");
  }

  boolean write(Write write) {
    return commit(List.of(write));
  }

  boolean commit(List<Write> writes) {
    return await(
        opened().thenCompose(open -> open.store().commit(writes)),
        "the database does not answer, and may yet make the change");
  }

  CompletableFuture<Boolean> writeSoon(Write write) {
    return opened().thenCompose(open -> open.store().write(write));
  }

  /** For work of several steps, each within the store's own time limit. */
  AsyncStore open() {
    return await(opened().thenApply(Opened::store), "the database does not answer");
  }

  @Override
  public synchronized void close() {
    if (opening != null) {
      opening.thenAccept(
          open -> {
            open.store().close();
            open.database().close();
          });
    }
  }

  private synchronized CompletableFuture<Opened> opened() {
    if (opening == null || opening.isCompletedExceptionally()) {
      opening = CompletableFuture.supplyAsync(this::connect, Thread.ofPlatform().daemon()::start);
    }
    return opening;
  }

  private Opened connect() {
    // With a wrong data folder, an order would otherwise go to a new database that nobody reads.
    String file = config.uri().replaceFirst("^sqlite:", "");
    if (!file.equals(config.uri()) && Files.notExists(Path.of(file))) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "there is no database at " + file);
    }
    Store database = Stores.open(config.uri());
    return new Opened(database, new AsyncStore(database));
  }

  private static <T> T await(CompletableFuture<T> operation, String whenLate) {
    try {
      return Errands.await(operation.orTimeout(PATIENCE.toMillis(), MILLISECONDS));
    } catch (CompletionException timeout) {
      throw new Refusal(ErrorCode.UNAVAILABLE, whenLate);
    }
  }
}
