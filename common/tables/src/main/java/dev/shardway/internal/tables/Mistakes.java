package dev.shardway.internal.tables;

import java.util.ArrayList;
import java.util.List;

/** Gathers mistakes, so that a designer can mend several after one run. */
final class Mistakes {
  private static final int SHOWN = 20;

  private final List<String> messages = new ArrayList<>();

  /** Runs {@code step}, and tells whether it went without a mistake. */
  boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (TableException e) {
      add(e);
      return false;
    }
  }

  /** Throws what has been gathered, once there is more than anyone would read. */
  void add(TableException mistake) {
    if (messages.size() >= SHOWN) {
      throw new TableException(String.join("\n", messages) + "\n(and more)");
    }
    messages.add(String.valueOf(mistake.getMessage()));
  }

  void throwIfAny() {
    if (!messages.isEmpty()) {
      throw new TableException(String.join("\n", messages));
    }
  }
}
