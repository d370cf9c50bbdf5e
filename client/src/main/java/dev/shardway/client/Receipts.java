package dev.shardway.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.shardway.proto.C2M_Ack;
import io.netty.channel.EventLoop;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** How far a session has come in its unit's stream, and when it says so. For the link's loop. */
final class Receipts {
  private static final long ACK_NANOS = 1_000_000_000;

  /** So much traffic is acknowledged at once: far below what either side keeps. */
  private static final int ACK_BYTES = 128 << 10;

  /** What a unit reckons for a message that it keeps, besides its bytes. */
  private static final int BYTES_PER_PUSH = 64;

  private final EventLoop loop;
  private final Outbox outbox;
  private final BooleanSupplier reachesUnit;
  private final Consumer<C2M_Ack> writer;
  private long stream;
  private long received;
  private int bytesSinceAck;
  private boolean isAckDue;

  Receipts(EventLoop loop, Outbox outbox, BooleanSupplier reachesUnit, Consumer<C2M_Ack> writer) {
    this.loop = loop;
    this.outbox = outbox;
    this.reachesUnit = reachesUnit;
    this.writer = writer;
  }

  /** 0 before the first. */
  long stream() {
    return stream;
  }

  void begin(long stream) {
    this.stream = stream;
    received = stream;
  }

  /** Whether a message from the server is to be taken. One outside the stream has the number 0. */
  boolean admit(long number, int bytes) {
    if (number == 0) {
      return true;
    }
    boolean isNext = number == received + 1;
    received = isNext ? number : received;
    // A repeat counts too: it shows that the unit still keeps it.
    count(bytes + BYTES_PER_PUSH);
    return isNext;
  }

  /** For numbered traffic in either direction. */
  void count(int bytes) {
    bytesSinceAck += bytes;
    if (bytesSinceAck > ACK_BYTES) {
      acknowledge();
    }
    acknowledgeSoon();
  }

  /** The timer runs only while there is something to settle. */
  void acknowledgeSoon() {
    if (!isAckDue && reachesUnit.getAsBoolean()) {
      isAckDue = true;
      loop.schedule(this::settle, ACK_NANOS, NANOSECONDS);
    }
  }

  void acknowledge() {
    if (reachesUnit.getAsBoolean()) {
      bytesSinceAck = 0;
      writer.accept(
          C2M_Ack.newBuilder().setReceived(received).setSent(outbox.lastWritten()).build());
    }
  }

  private void settle() {
    isAckDue = false;
    if (bytesSinceAck > 0 || outbox.firstUntaken() != 0) {
      acknowledge();
      acknowledgeSoon();
    }
  }
}
