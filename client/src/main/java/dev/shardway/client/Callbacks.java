package dev.shardway.client;

import dev.shardway.internal.net.Incidents;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** Runs tasks in order and one at a time, on an executor that may have many threads. */
final class Callbacks implements Executor {
  private final Executor executor;
  private final Incidents incidents;
  private List<Runnable> waiting = new ArrayList<>();
  private boolean scheduled;

  Callbacks(Executor executor, Incidents incidents) {
    this.executor = executor;
    this.incidents = incidents;
  }

  @Override
  public void execute(Runnable task) {
    synchronized (this) {
      waiting.add(task);
      if (scheduled) {
        return;
      }
      scheduled = true;
    }
    schedule();
  }

  private void schedule() {
    try {
      executor.execute(this::runWaiting);
    } catch (RejectedExecutionException _) {
      // Every future must end, also after the game has shut its executor down.
      Thread.startVirtualThread(this::runWaiting);
    }
  }

  /** What comes meanwhile gets a turn of its own, so that a game loop can end its frame. */
  private void runWaiting() {
    List<Runnable> tasks;
    synchronized (this) {
      tasks = waiting;
      waiting = new ArrayList<>();
    }
    for (Runnable task : tasks) {
      try {
        task.run();
      } catch (RuntimeException | Error e) {
        incidents.count("a callback failed", e.getClass().getName(), e);
      }
    }
    synchronized (this) {
      scheduled = !waiting.isEmpty();
      if (!scheduled) {
        return;
      }
    }
    schedule();
  }
}
