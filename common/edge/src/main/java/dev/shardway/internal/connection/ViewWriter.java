package dev.shardway.internal.connection;

import dev.shardway.internal.actor.ActorLoop;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.ArrayDeque;

/**
 * Writes the views of one event loop's clients. A socket write costs more than all else, so while
 * the loop has many to make, far news waits for the client's next write, or for a short time.
 */
public final class ViewWriter {
  static final Duration LONGEST_WAIT = Duration.ofMillis(400);

  /** Their writes take about an eighth of a core. */
  private static final int BUSY_VIEWS_A_SECOND = 10_000;

  /** About a packet, which is worth a write of its own. */
  static final int MOST_HELD_BYTES = 1200;

  private static final long SECOND = 1_000_000_000;

  /** Waits that end within this time of each other end together. */
  private static final long STEP_NANOS = 20_000_000;

  private record Hold(ClientConnection client, long end) {}

  private final ActorLoop loop;
  private final int busyViews;
  private final ArrayDeque<Hold> holds = new ArrayDeque<>();
  private long countedSince;
  private int views;
  private boolean isBusy;

  public ViewWriter(ActorLoop loop) {
    this(loop, BUSY_VIEWS_A_SECOND);
  }

  ViewWriter(ActorLoop loop, int busyViewsASecond) {
    this.loop = loop;
    busyViews = busyViewsASecond;
    countedSince = loop.now();
  }

  /** The frames are shared, and stay the caller's. */
  public void write(ClientConnection client, ByteBuf frames, boolean isFar, long now) {
    count(now);
    int unsent = client.unsentBytes();
    if (!isFar || !isBusy || unsent + frames.readableBytes() > MOST_HELD_BYTES) {
      client.sendShared(frames);
      return;
    }
    client.hold(frames);
    if (unsent == 0) {
      client.heldUntil = now + LONGEST_WAIT.toNanos();
      holds.add(new Hold(client, client.heldUntil));
      if (holds.size() == 1) {
        loop.at(client.heldUntil, this::endHolds);
      }
    }
  }

  private void count(long now) {
    if (now - countedSince >= SECOND) {
      isBusy = views * SECOND / (now - countedSince) >= busyViews;
      countedSince = now;
      views = 0;
    }
    views++;
  }

  private void endHolds() {
    long soon = loop.now() + STEP_NANOS;
    while (!holds.isEmpty() && holds.element().end() - soon <= 0) {
      Hold hold = holds.remove();
      // Otherwise those frames have left with a write, and later ones wait.
      if (hold.client().heldUntil == hold.end()) {
        hold.client().flush();
      }
    }
    if (!holds.isEmpty()) {
      loop.at(holds.element().end(), this::endHolds);
    }
  }
}
