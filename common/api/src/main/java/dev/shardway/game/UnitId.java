package dev.shardway.game;

/** A character's lasting id. */
public record UnitId(long value) {
  @Override
  public String toString() {
    return Long.toString(value);
  }
}
