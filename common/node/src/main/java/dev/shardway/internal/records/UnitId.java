package dev.shardway.internal.records;

/** A character's lasting id. */
public record UnitId(long value) {
  /** The store's counter, which accounts share, so that no two things have one id. */
  public static final String COUNTER = "ids";

  @Override
  public String toString() {
    return Long.toString(value);
  }
}
