package dev.shardway.client;

import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a session has yet to write, and what it has numbered and may have to write again. */
final class Outbox {
  static final int MAX_BYTES = 4 << 20;

  /** In order, these three hold the messages from the oldest to the newest. */
  private final ArrayDeque<Outgoing> inFlight = new ArrayDeque<>(0);

  private final ArrayDeque<Outgoing> toRepeat = new ArrayDeque<>(0);
  private final ArrayDeque<Outgoing> waiting = new ArrayDeque<>(0);
  private long lastNumber;
  private int bytes;

  boolean isOverfull() {
    return bytes > MAX_BYTES;
  }

  void add(Outgoing item) {
    waiting.add(item);
    bytes += item.bytes;
  }

  /** Ahead of all that waits. */
  void putBack(List<Outgoing> items) {
    for (Outgoing item : items.reversed()) {
      waiting.addFirst(item);
      bytes += item.bytes;
    }
  }

  void withdraw(Outgoing item) {
    if (waiting.remove(item)) {
      bytes -= item.bytes;
    }
  }

  void withdrawAll(Predicate<Outgoing> which) {
    bytes -= waiting.stream().filter(which).mapToInt(item -> item.bytes).sum();
    waiting.removeIf(which);
  }

  @Nullable Outgoing peek() {
    return toRepeat.isEmpty() ? waiting.peek() : toRepeat.peek();
  }

  /** Moves past the next message, which is about to be written. */
  void advance(boolean hasStream) {
    if (!toRepeat.isEmpty()) {
      inFlight.add(toRepeat.remove());
      return;
    }
    Outgoing item = waiting.remove();
    item.wasWritten = true;
    if (hasStream && item.kind == Outgoing.Kind.RELIABLE) {
      item.number(++lastNumber);
      inFlight.add(item);
    } else {
      bytes -= item.bytes;
    }
  }

  /** The first number that the unit is not known to have taken, or 0. */
  long firstUntaken() {
    Outgoing first = inFlight.isEmpty() ? toRepeat.peek() : inFlight.peek();
    return first == null ? 0 : first.number;
  }

  long lastNumber() {
    return lastNumber;
  }

  /** How far the unit should be by now. */
  long lastWritten() {
    return toRepeat.isEmpty() ? lastNumber : toRepeat.element().number - 1;
  }

  void taken(long number) {
    while (firstUntaken() != 0 && firstUntaken() <= number) {
      bytes -= (inFlight.isEmpty() ? toRepeat : inFlight).remove().bytes;
    }
  }

  void rewind() {
    while (!inFlight.isEmpty()) {
      toRepeat.addFirst(inFlight.removeLast());
    }
  }

  /** Forgets all that is numbered, and counts on from here. */
  void restartAt(long number) {
    taken(Long.MAX_VALUE);
    lastNumber = number;
  }
}
