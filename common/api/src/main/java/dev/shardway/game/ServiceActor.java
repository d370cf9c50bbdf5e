package dev.shardway.game;

/** One actor of a {@link Service}. Its saved components are autosaved, and outlive its process. */
public interface ServiceActor extends Actor, State {
  /** Empty for a single service. */
  String key();

  /** Waits until the store has its components, or throws a {@link Refusal}. */
  void save();
}
