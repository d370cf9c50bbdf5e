package dev.shardway.game;

/** A character's lasting id. As an address, it leads to the unit while that is in the world. */
public record UnitId(long value) implements Address {
  @Override
  public String toString() {
    return Long.toString(value);
  }
}
