package dev.shardway.internal.node;

import java.util.function.IntSupplier;

/**
 * A count that holds small changes back for some readings. Crossings change a Map's players all the
 * time, and each published count is a write to ZooKeeper that every process then reads.
 */
final class SteadyCount implements IntSupplier {
  /** A change is small if it is less than one in so many. */
  private static final int SMALL = 100;

  private final IntSupplier exact;
  private final int readingsHeld;
  private int shown;
  private int held;

  SteadyCount(IntSupplier exact, int readingsHeld) {
    this.exact = exact;
    this.readingsHeld = readingsHeld;
  }

  @Override
  public int getAsInt() {
    int now = exact.getAsInt();
    if (Math.abs((long) now - shown) * SMALL >= shown || ++held > readingsHeld) {
      shown = now;
      held = 0;
    }
    return shown;
  }
}
