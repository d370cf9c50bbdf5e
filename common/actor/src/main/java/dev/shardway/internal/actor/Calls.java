package dev.shardway.internal.actor;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.shardway.game.Outcome;
import dev.shardway.internal.link.Envelope;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The requests that one loop awaits replies to. A call's number is its slot and a serial. */
final class Calls {
  static final long NO_DEADLINE = Long.MAX_VALUE;

  private static final int MAX_OPEN = 1 << 20;

  /** Past the limit on calls there is room for the probes of routes, which cannot be refused. */
  private static final int SLOT_BITS = 21;

  private static final long SWEEP_MILLIS = 50;

  private static final class Slot {
    final int index;
    long number;
    @Nullable Caller caller;
    long token;
    long deadline;
    long peer;

    Slot(int index) {
      this.index = index;
    }
  }

  private final ActorLoop loop;
  private final List<Slot> slots = new ArrayList<>();
  private final ArrayDeque<Slot> free = new ArrayDeque<>();
  private long serial;
  private boolean sweeping;

  Calls(ActorLoop loop) {
    this.loop = loop;
  }

  boolean isFull() {
    return slots.size() - free.size() >= MAX_OPEN;
  }

  long open(Caller caller, long token, long deadline) {
    if (free.isEmpty()) {
      slots.add(new Slot(slots.size()));
      free.push(slots.getLast());
    }
    Slot slot = free.pop();
    slot.number = ++serial << SLOT_BITS | slot.index;
    slot.caller = caller;
    slot.token = token;
    slot.deadline = deadline;
    slot.peer = 0;
    sweepSoon();
    return slot.number;
  }

  boolean isOpen(long number) {
    return find(number) != null;
  }

  /** Notes which loop has the request, or 0 while none does. */
  void isAt(long number, long peer) {
    Slot slot = find(number);
    if (slot != null) {
      slot.peer = peer;
    }
  }

  void replied(Envelope reply) {
    Slot slot = find(reply.call);
    if (slot != null) {
      close(slot).replied(slot.token, reply);
    }
  }

  void fail(long number, Outcome.Failure<?> failure) {
    Slot slot = find(number);
    if (slot != null) {
      Caller caller = close(slot);
      loop.guarded(() -> caller.failed(slot.token, failure));
    }
  }

  void interrupted(long peer) {
    failAll(slot -> slot.peer == peer, "the process that had the request went away");
  }

  private void sweepSoon() {
    if (!sweeping) {
      sweeping = true;
      loop.eventLoop().schedule(this::sweep, SWEEP_MILLIS, MILLISECONDS);
    }
  }

  private void sweep() {
    sweeping = false;
    if (free.size() < slots.size()) {
      sweepSoon();
      long now = loop.now();
      failAll(slot -> slot.deadline <= now, "no reply came in time");
    }
  }

  /** Oldest first, so that a client's requests are still answered in order. */
  private void failAll(Predicate<Slot> which, String why) {
    slots.stream()
        .filter(slot -> slot.caller != null && which.test(slot))
        .map(slot -> slot.number)
        .sorted()
        .toList()
        .forEach(number -> fail(number, new Outcome.Unknown<>(why)));
  }

  private @Nullable Slot find(long number) {
    int index = (int) (number & ((1 << SLOT_BITS) - 1));
    Slot slot = index < slots.size() ? slots.get(index) : null;
    return slot != null && slot.number == number && slot.caller != null ? slot : null;
  }

  private Caller close(Slot slot) {
    Caller caller = requireNonNull(slot.caller);
    slot.caller = null;
    free.push(slot);
    return caller;
  }
}
