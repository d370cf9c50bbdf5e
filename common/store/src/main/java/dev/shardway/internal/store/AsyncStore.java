package dev.shardway.internal.store;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A store for threads that must not block. Futures complete on its workers, so what depends on them
 * must not block either. Any thread may call it.
 *
 * <p>Single writes to one key run in the order given; nothing else is ordered. Those that queue up
 * are sent as a group. The workers are platform threads, since SQLite would pin a virtual one.
 */
public final class AsyncStore implements Documents, AutoCloseable {
  static final int CAPACITY = 32_768;
  static final Duration MAX_WAIT = Duration.ofSeconds(30);
  private static final int MAX_GROUP = 500;
  private static final int WRITERS = 4;
  private static final int READERS = 4;
  private static final int COMMITTERS = 4;
  private static final int COUNTERS = 2;

  private sealed interface Job {}

  private record Stop() implements Job {}

  private record Call<T>(Supplier<T> work, CompletableFuture<T> result, long since)
      implements Job {}

  private record Single(Write write, CompletableFuture<Boolean> result, long since)
      implements Job {}

  private final Store store;
  private final LongSupplier nanoClock;
  private final Semaphore room = new Semaphore(CAPACITY);
  private final List<Lane> writers;
  private final Lane reads = new Lane("read", READERS);
  private final Lane commits = new Lane("commit", COMMITTERS);
  private final Lane counts = new Lane("count", COUNTERS);
  private final AsyncQueries queries;
  private volatile boolean closed;

  /** The store stays its opener's to close, after this. */
  public AsyncStore(Store store) {
    this(store, System::nanoTime);
  }

  AsyncStore(Store store, LongSupplier nanoClock) {
    this.store = store;
    this.nanoClock = nanoClock;
    writers =
        IntStream.range(0, store.writesInTurn() ? 1 : WRITERS)
            .mapToObj(i -> new Lane("write-" + i, 1))
            .toList();
    queries = new AsyncQueries(store::indexes, reads, counts);
  }

  @Override
  public CompletableFuture<Optional<Document>> read(Key key) {
    return call(reads, () -> store.read(key));
  }

  @Override
  public CompletableFuture<Boolean> write(Write write) {
    CompletableFuture<Boolean> result = new CompletableFuture<>();
    Lane lane = writers.get(Math.floorMod(write.document().key().hashCode(), writers.size()));
    return submit(lane, new Single(write, result, nanoClock.getAsLong()), result);
  }

  @Override
  public CompletableFuture<Boolean> commit(List<Write> writes) {
    List<Write> copy = List.copyOf(writes);
    return copy.size() == 1 ? write(copy.getFirst()) : call(commits, () -> store.commit(copy));
  }

  @Override
  public CompletableFuture<Long> next(String counter) {
    return call(commits, () -> store.next(counter));
  }

  /** As {@link Store#page}. */
  public CompletableFuture<List<Document>> page(
      String collection, @Nullable String after, int limit) {
    return call(reads, () -> store.page(collection, after, limit));
  }

  @Override
  public Queries queries() {
    return queries;
  }

  /** As {@link Store#scan}. The visitor runs on a worker, and must not block. */
  public CompletableFuture<Boolean> scan(String collection, Consumer<Document> visitor) {
    return call(
        reads,
        () -> {
          store.scan(
              collection,
              document -> {
                if (closed) {
                  throw new NotAttemptedException("the store was closed first");
                }
                visitor.accept(document);
              });
          return true;
        });
  }

  /** How many operations wait for a worker. */
  public int queued() {
    return CAPACITY - room.availablePermits();
  }

  private <T> CompletableFuture<T> call(Lane lane, Supplier<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    return submit(lane, new Call<>(work, result, nanoClock.getAsLong()), result);
  }

  private synchronized <T> CompletableFuture<T> submit(
      Lane lane, Job job, CompletableFuture<T> result) {
    if (closed) {
      result.completeExceptionally(new NotAttemptedException("the store is closed"));
    } else if (!room.tryAcquire()) {
      result.completeExceptionally(new NotAttemptedException("the store's queue is full"));
    } else {
      lane.add(job);
    }
    return result;
  }

  /** Frees the job's place in the queue, and fails it if it has waited too long. */
  private boolean admit(CompletableFuture<?> result, long since) {
    room.release();
    if (nanoClock.getAsLong() - since <= MAX_WAIT.toNanos()) {
      return true;
    }
    result.completeExceptionally(
        new NotAttemptedException("it waited " + MAX_WAIT.toSeconds() + " s for the store"));
    return false;
  }

  private <T> void perform(Call<T> call) {
    if (admit(call.result(), call.since())) {
      try {
        call.result().complete(call.work().get());
      } catch (Throwable e) {
        call.result().completeExceptionally(e);
      }
    }
  }

  private void send(List<Single> group) {
    try {
      List<Write> writes = group.stream().map(Single::write).toList();
      List<Boolean> applied = store.writeEach(writes);
      for (int i = 0; i < group.size(); i++) {
        group.get(i).result().complete(applied.get(i));
      }
    } catch (Throwable e) {
      if (e instanceof DocumentLimitException && group.size() > 1) {
        // Nothing was sent, so the others can go without the one at fault.
        send(group.subList(0, group.size() / 2));
        send(group.subList(group.size() / 2, group.size()));
      } else {
        group.forEach(single -> single.result().completeExceptionally(e));
      }
    }
  }

  /** Refuses new work, and waits up to 30 s for what is queued. What is left then is failed. */
  @Override
  public void close() {
    queries.close();
    List<Lane> lanes = Stream.concat(writers.stream(), Stream.of(commits, reads, counts)).toList();
    synchronized (this) {
      if (closed) {
        return;
      }
      closed = true;
      lanes.forEach(Lane::stopWhenDone);
    }
    long deadline = System.nanoTime() + MAX_WAIT.toNanos();
    try {
      for (Lane lane : lanes) {
        for (Thread worker : lane.workers) {
          worker.join(Duration.ofNanos(deadline - System.nanoTime()));
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    lanes.forEach(Lane::abandon);
  }

  /** A queue and its workers, which start as they are first needed. */
  private final class Lane implements AsyncQueries.Workers {
    private final LinkedBlockingDeque<Job> jobs = new LinkedBlockingDeque<>();
    private final List<Thread> workers = new ArrayList<>();
    private final String name;
    private final int maxWorkers;

    Lane(String name, int maxWorkers) {
      this.name = name;
      this.maxWorkers = maxWorkers;
    }

    @Override
    public <T> CompletableFuture<T> run(Supplier<T> work) {
      return call(this, work);
    }

    void add(Job job) {
      jobs.addLast(job);
      if (workers.size() < maxWorkers) {
        workers.add(Thread.ofPlatform().daemon().name("store-" + name).start(this::work));
      }
    }

    void stopWhenDone() {
      workers.forEach(_ -> jobs.addLast(new Stop()));
    }

    void abandon() {
      List<Job> left = new ArrayList<>();
      jobs.drainTo(left);
      var refusal = new NotAttemptedException("the store was closed first");
      for (Job job : left) {
        switch (job) {
          case Stop stop -> jobs.addLast(stop);
          case Call<?> call -> call.result().completeExceptionally(refusal);
          case Single single -> single.result().completeExceptionally(refusal);
        }
      }
    }

    private void work() {
      while (true) {
        try {
          switch (jobs.takeFirst()) {
            case Stop _ -> {
              return;
            }
            case Call<?> call -> perform(call);
            case Single first -> sendWithFollowers(first);
          }
        } catch (InterruptedException _) {
          // Only a future's dependent can have set the flag, and the lane must go on.
        }
      }
    }

    private void sendWithFollowers(Single first) {
      List<Single> group = new ArrayList<>();
      Set<Key> keys = new HashSet<>();
      for (Job job = first; job != null; job = jobs.pollFirst()) {
        if (!(job instanceof Single single)
            || group.size() == MAX_GROUP
            || !keys.add(single.write().document().key())) {
          jobs.addFirst(job);
          break;
        }
        if (admit(single.result(), single.since())) {
          group.add(single);
        }
      }
      if (!group.isEmpty()) {
        send(group);
      }
    }
  }
}
