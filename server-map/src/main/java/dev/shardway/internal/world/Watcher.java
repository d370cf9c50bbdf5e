package dev.shardway.internal.world;

import org.jspecify.annotations.Nullable;

/** A client that sees what is around its entity. */
public final class Watcher {
  private final long session;
  final boolean hasSeenUnits;

  // The grid's, as of the last tick.
  @Nullable Cell cell;
  int indexInCell;

  /** A client that has seen units before may still hold them at old positions. */
  public Watcher(long session, boolean hasSeenUnits) {
    this.session = session;
    this.hasSeenUnits = hasSeenUnits;
  }

  public long session() {
    return session;
  }
}
