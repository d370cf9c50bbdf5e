package dev.shardway.game;

/**
 * A part of a game. Name its class in the logic jar's {@code
 * META-INF/services/dev.shardway.game.GameModule}.
 */
public interface GameModule {
  /**
   * Declares what the module adds. It runs on every Realm, Gate and Map, at the start and at each
   * reload, perhaps only as a check, so it must do nothing else. What it throws stops that start or
   * reload.
   */
  void install(Game game);
}
