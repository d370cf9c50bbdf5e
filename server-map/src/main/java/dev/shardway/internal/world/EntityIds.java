package dev.shardway.internal.world;

import dev.shardway.game.EntityId;
import java.util.ArrayDeque;

/** Keeps ids small, and so short on the wire, by using them again. */
final class EntityIds {
  /** Long enough for what a client has sent about the former holder to arrive. */
  static final long REST_NANOS = 5_000_000_000L;

  private record Freed(EntityId id, long at) {}

  private final ArrayDeque<Freed> freed = new ArrayDeque<>();
  private int highest;

  EntityId take(long now) {
    return !freed.isEmpty() && now - freed.element().at() >= REST_NANOS
        ? freed.remove().id()
        : new EntityId(++highest);
  }

  /** Only once watchers have been told that its holder is gone. */
  void free(EntityId id, long now) {
    freed.add(new Freed(id, now));
  }
}
