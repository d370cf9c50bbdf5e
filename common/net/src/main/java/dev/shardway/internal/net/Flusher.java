package dev.shardway.internal.net;

import java.util.ArrayDeque;
import java.util.concurrent.Executor;

/**
 * Puts socket writes off until the event loop has read all that is ready. A write costs more than
 * handling a message, so whatever one batch of reads produces for a socket leaves in one write.
 */
public final class Flusher {
  /** Something with bytes for a socket. */
  public interface Target {
    void flush();
  }

  private final Executor loop;
  private final ArrayDeque<Target> waiting = new ArrayDeque<>();
  private final Runnable flushAll = this::flushAll;
  private boolean scheduled;

  public Flusher(Executor loop) {
    this.loop = loop;
  }

  public void flushSoon(Target target) {
    waiting.add(target);
    if (!scheduled) {
      scheduled = true;
      loop.execute(flushAll);
    }
  }

  private void flushAll() {
    try {
      for (Target target = waiting.poll(); target != null; target = waiting.poll()) {
        target.flush();
      }
    } finally {
      // Only after a target has thrown is anything left.
      scheduled = !waiting.isEmpty();
      if (scheduled) {
        loop.execute(flushAll);
      }
    }
  }
}
