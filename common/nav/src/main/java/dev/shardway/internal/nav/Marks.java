package dev.shardway.internal.nav;

import java.util.Arrays;

/** A set of indices that is emptied in constant time. */
final class Marks {
  private final int[] rounds;
  private int round = 1;

  Marks(int size) {
    rounds = new int[size];
  }

  void clear() {
    if (++round == 0) {
      Arrays.fill(rounds, 0);
      round = 1;
    }
  }

  boolean has(int index) {
    return rounds[index] == round;
  }

  /** Returns false if the index was already marked. */
  boolean add(int index) {
    boolean fresh = rounds[index] != round;
    rounds[index] = round;
    return fresh;
  }
}
