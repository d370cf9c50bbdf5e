package dev.shardway.internal.link;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.netty.channel.EventLoop;
import java.util.ArrayDeque;

/**
 * A loop's stream to itself. At its bound it drops what comes until it has delivered what it holds,
 * and then reports the gap as an interruption, as a stream to another loop would.
 */
final class Loopback {
  /** About what a queued envelope takes on the heap, besides its body. */
  private static final int OVERHEAD = 96;

  private final long id;
  private final EventLoop loop;
  private final LinkServer server;
  private final Links.Receiver receiver;
  private final ArrayDeque<Envelope> queue = new ArrayDeque<>();
  private long bytes;
  private boolean dropping;

  Loopback(long id, EventLoop loop, LinkServer server, Links.Receiver receiver) {
    this.id = id;
    this.loop = loop;
    this.server = server;
    this.receiver = receiver;
  }

  void send(Envelope envelope) {
    dropping |= bytes >= server.settings.maxUnacknowledged();
    if (dropping) {
      return;
    }
    if (queue.isEmpty()) {
      deliverSoon();
    }
    bytes += OVERHEAD + envelope.length;
    queue.add(envelope.copy());
  }

  boolean isEmpty() {
    return queue.isEmpty();
  }

  /** As a timer, since the loop reads its sockets between timers but not between tasks. */
  private void deliverSoon() {
    loop.schedule(this::deliver, 0, NANOSECONDS);
  }

  private void deliver() {
    for (int left = queue.size(); left > 0; left--) {
      Envelope next = queue.element();
      bytes -= OVERHEAD + next.length;
      receiver.receive(next);
      queue.remove();
    }
    if (!queue.isEmpty()) {
      deliverSoon();
    } else if (dropping) {
      dropping = false;
      server.incidents.count("a loop sent itself too much at once", InstanceIds.toString(id));
      receiver.interrupted(id);
    }
  }
}
