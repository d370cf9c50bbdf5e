package dev.shardway.internal.map.scene;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Starts a draining process's moves one after another, while the rest play on. All at once, each
 * player would stand still until nearly all had moved. For any thread.
 */
public final class MovePacer {
  /** For each player, who costs a whole view at a Map, a Gate and a client. */
  private static final Duration GAP = Duration.ofMillis(25);

  /** The players of a whole scene share their views, so this many cost as much as one alone. */
  private static final int PLAYERS_PER_GAP = 10;

  /** A crowd moves with smaller gaps, so as to take no longer. */
  private static final Duration SPREAD = Duration.ofSeconds(12);

  /** After a scene has moved, its players attach and get their views. */
  private static final Duration LONGEST_SETTLING = Duration.ofMillis(500);

  /** A move that takes longer holds no other up. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private record Move(int gaps, Supplier<CompletableFuture<Boolean>> attempt) {}

  private final ArrayDeque<Move> waiting = new ArrayDeque<>();
  private int gapsWaiting;
  private int mostGapsWaiting;

  /** In gaps, as is the width. */
  private int underway;

  /**
   * How much may be underway at once. Each success adds its own size, so large ones go alone first.
   */
  private int width = 1;

  /** The attempt is started on any thread, and tells whether the players have moved. */
  synchronized void add(int players, Supplier<CompletableFuture<Boolean>> attempt) {
    Move move = new Move(Math.max(1, players / PLAYERS_PER_GAP), attempt);
    waiting.add(move);
    gapsWaiting += move.gaps();
    boolean isIdle = mostGapsWaiting == 0;
    mostGapsWaiting = Math.max(mostGapsWaiting, gapsWaiting);
    if (isIdle) {
      step();
    }
  }

  private synchronized void step() {
    if (waiting.isEmpty()) {
      mostGapsWaiting = 0;
      return;
    }
    long gap = Math.min(GAP.toNanos(), SPREAD.toNanos() / mostGapsWaiting);
    if (underway == 0 || underway + waiting.element().gaps() <= width) {
      Move move = waiting.remove();
      gapsWaiting -= move.gaps();
      gap *= move.gaps();
      underway += move.gaps();
      long settling = move.gaps() == 1 ? 0 : Math.min(gap, LONGEST_SETTLING.toNanos());
      Executor settled = CompletableFuture.delayedExecutor(settling, TimeUnit.NANOSECONDS);
      move.attempt()
          .get()
          .copy()
          .completeOnTimeout(false, PATIENCE.toNanos(), TimeUnit.NANOSECONDS)
          .whenCompleteAsync((hasMoved, _) -> ended(move, Boolean.TRUE.equals(hasMoved)), settled);
    }
    CompletableFuture.delayedExecutor(gap, TimeUnit.NANOSECONDS).execute(this::step);
  }

  private synchronized void ended(Move move, boolean hasMoved) {
    underway -= move.gaps();
    width += hasMoved ? move.gaps() : 0;
  }
}
