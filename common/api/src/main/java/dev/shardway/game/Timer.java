package dev.shardway.game;

/** Code that is to run later. */
public interface Timer {
  void cancel();
}
