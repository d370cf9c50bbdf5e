package dev.shardway.internal.store;

import static dev.shardway.internal.store.StoreContract.gold;
import static dev.shardway.internal.store.StoreContract.insertion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AsyncStoreTest {
  /** A real store whose writes wait for the test. */
  private record Held(Store real, CompletableFuture<Void> go, List<Integer> groups)
      implements Store {
    @Override
    public List<Boolean> writeEach(List<Write> writes) {
      groups.add(writes.size());
      go.join();
      return real.writeEach(writes);
    }

    @Override
    public boolean writesInTurn() {
      return real.writesInTurn();
    }

    @Override
    public Optional<Document> read(Key key) {
      return real.read(key);
    }

    @Override
    public boolean commit(List<Write> writes) {
      return real.commit(writes);
    }

    @Override
    public long next(String counter) {
      return real.next(counter);
    }

    @Override
    public List<Document> page(String collection, String after, int limit) {
      return real.page(collection, after, limit);
    }

    @Override
    public Indexes indexes() {
      return real.indexes();
    }

    @Override
    public void close() {
      real.close();
    }
  }

  private final AtomicLong clock = new AtomicLong();
  private Held held;
  private AsyncStore async;
  private CompletableFuture<Boolean> first;

  @BeforeEach
  void holdALoneWrite(@TempDir Path folder) {
    held =
        new Held(
            Stores.open("sqlite:" + folder.resolve("a.db")),
            new CompletableFuture<>(),
            new CopyOnWriteArrayList<>());
    async = new AsyncStore(held, clock::get);
    first = async.write(insertion("first", gold(1)));
    await().atMost(Duration.ofMinutes(1)).until(() -> held.groups().size() == 1);
  }

  @AfterEach
  void finish() {
    held.go().complete(null);
    async.close();
    held.close();
  }

  private List<CompletableFuture<Boolean>> queue(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> async.write(insertion("" + i, gold(i))))
        .toList();
  }

  @Test
  void waitingWritesAreGroupedAndHoldUpNothingElse() {
    List<CompletableFuture<Boolean>> results = queue(400);
    assertThat(async.next("ids").join()).isEqualTo(1);
    assertThat(async.commit(List.of(insertion("a", gold(7)), insertion("b", gold(8)))).join())
        .isTrue();
    assertThat(async.read(new Key("items", "a")).join().map(StoreContract::gold)).contains(7);
    finish();

    assertThat(results).allMatch(CompletableFuture::join);
    assertThat(held.groups()).containsExactly(1, 400);
  }

  @Test
  void aBadDocumentFailsAlone() {
    List<CompletableFuture<Boolean>> results = queue(100);
    CompletableFuture<Boolean> bad =
        async.write(insertion("first", new BsonDocument("\0", gold(1))));
    finish();

    assertThat(results).allMatch(CompletableFuture::join);
    assertThat(bad.exceptionNow()).isInstanceOf(DocumentLimitException.class);
  }

  @Test
  void whatIsPastABoundIsNotAttempted() {
    Write write = insertion("first", gold(2));
    List<CompletableFuture<Boolean>> waiting =
        Stream.generate(() -> async.write(write)).limit(AsyncStore.CAPACITY).toList();
    assertThat(waiting).noneMatch(CompletableFuture::isDone);
    assertThat(async.write(write).exceptionNow())
        .isInstanceOf(NotAttemptedException.class)
        .hasMessageContaining("full");

    clock.set(AsyncStore.MAX_WAIT.toNanos() + 1);
    finish();
    assertThat(first).isCompletedWithValue(true);
    assertThat(waiting).allMatch(result -> result.exceptionNow() instanceof NotAttemptedException);
    assertThat(async.queued()).isZero();
    assertThat(async.next("ids").exceptionNow()).hasMessageContaining("closed");
  }

  @Test
  void aFailureOfTheStoreReachesEveryWaiter() {
    List<CompletableFuture<Boolean>> results = queue(20);
    held.close();
    finish();

    assertThat(results)
        .allMatch(result -> result.exceptionNow().getClass() == StoreException.class);
  }
}
