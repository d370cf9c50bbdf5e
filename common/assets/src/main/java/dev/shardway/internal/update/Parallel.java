package dev.shardway.internal.update;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Runs a task for each item on a few virtual threads, whose sockets an interrupt closes. */
final class Parallel {
  interface Task<T, R> {
    R apply(T item) throws IOException, InterruptedException;
  }

  private Parallel() {}

  /** The results in order. The first failure cancels the rest; no task outlives the call. */
  static <T, R> List<R> map(List<T> items, int threads, Task<T, R> task)
      throws IOException, InterruptedException {
    try (ExecutorService pool =
        Executors.newFixedThreadPool(threads, Thread.ofVirtual().name("asset-update").factory())) {
      try {
        CompletionService<R> finished = new ExecutorCompletionService<>(pool);
        List<Future<R>> results =
            items.stream().map(item -> finished.submit(() -> task.apply(item))).toList();
        for (int i = 0; i < results.size(); i++) {
          finished.take().get();
        }
        return results.stream().map(Future::resultNow).toList();
      } catch (ExecutionException e) {
        switch (e.getCause()) {
          case IOException cause -> throw cause;
          case RuntimeException cause -> throw cause;
          case Error cause -> throw cause;
          case null, default -> throw new IOException(e);
        }
      } finally {
        pool.shutdownNow();
      }
    }
  }
}
