package dev.shardway.internal.game;

import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Timer;
import dev.shardway.internal.proto.PackedMessage;
import dev.shardway.internal.proto.ScheduledMessage;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The messages that one actor has scheduled. They are data, so they can move and be saved. */
public final class Schedule {
  private static final int MAX_MESSAGES = 1 << 16;
  private static final int MAX_BYTES = 4 << 20;

  /** Longer than any game runs, and short enough that adding it to the clock cannot overflow. */
  private static final Duration LONGEST = Duration.ofDays(36_500);

  private record Entry(long due, long order, PackedMessage message) {}

  private final Actor actor;
  private final TreeSet<Entry> entries =
      new TreeSet<>(Comparator.comparingLong(Entry::due).thenComparingLong(Entry::order));
  private @Nullable Timer timer;
  private int bytes;
  private long changes;

  Schedule(Actor actor) {
    this.actor = actor;
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  public IntStream opcodes() {
    return entries.stream().mapToInt(entry -> entry.message().getOpcode());
  }

  /** The earliest first. */
  public List<ScheduledMessage> pack() {
    long now = actor.now();
    return entries.stream()
        .map(
            entry ->
                ScheduledMessage.newBuilder()
                    .setDelayNanos(entry.due() - now)
                    .setMessage(entry.message())
                    .build())
        .toList();
  }

  public void unpack(List<ScheduledMessage> packed) {
    long now = actor.now();
    packed.forEach(each -> put(now + each.getDelayNanos(), each.getMessage()));
  }

  /** Rises whenever a message is added, handled or cancelled. */
  long changes() {
    return changes;
  }

  /** Returns what cancels it. */
  Runnable add(Duration delay, PackedMessage message) {
    if (entries.size() >= MAX_MESSAGES || bytes + message.getBody().size() > MAX_BYTES) {
      throw new IllegalStateException(
          "an actor may have %d messages scheduled, of %d MiB in all"
              .formatted(MAX_MESSAGES, MAX_BYTES >> 20));
    }
    long nanos = delay.isNegative() ? 0 : Collections.min(List.of(delay, LONGEST)).toNanos();
    Entry entry = put(actor.now() + nanos, message);
    return () -> remove(entry);
  }

  private Entry put(long due, PackedMessage message) {
    Entry entry = new Entry(due, changes++, message);
    entries.add(entry);
    bytes += message.getBody().size();
    if (entries.first() == entry) {
      arm();
    }
    return entry;
  }

  private void remove(Entry entry) {
    boolean wasFirst = !entries.isEmpty() && entries.first() == entry;
    if (entries.remove(entry)) {
      changes++;
      bytes -= entry.message().getBody().size();
    }
    if (wasFirst) {
      arm();
    }
  }

  private void arm() {
    if (timer != null) {
      timer.cancel();
    }
    timer =
        entries.isEmpty()
            ? null
            : actor.after(Duration.ofNanos(entries.first().due() - actor.now()), this::handleFirst);
  }

  /** One at a time, since its handler may hold the mailbox. */
  private void handleFirst() {
    Entry entry = entries.first();
    remove(entry);
    actor.openOwn(entry.message().getOpcode(), entry.message().getBody().toByteArray());
  }
}
