package dev.shardway.game;

/** Whose clients are shown a component. */
public enum Viewers {
  NOBODY,
  /** The character's own player. */
  OWNER,
  /** Everyone who has the entity in view, its own player included. */
  WATCHERS
}
