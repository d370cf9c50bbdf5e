package dev.shardway.game;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * The saved components of any character, in the world or not. Every method waits, and fails with a
 * {@link Refusal}.
 */
public interface Characters {
  /** By its name, in any letter case. */
  Optional<UnitId> find(String name);

  /** As of its last save. It cannot be changed. */
  State read(UnitId character);

  /** As {@link #exchange}, for one character. */
  boolean change(String key, UnitId character, Consumer<State> change);

  /**
   * Changes two characters in one write, with an audit record: all of it is stored, or none. The
   * function works on copies, may not wait, and calls the exchange off by throwing. It may run
   * again if a character changes meanwhile.
   *
   * <p>A refusal with the code {@code CALL_FAILED} leaves the outcome open. Trying again with the
   * same key is always safe.
   *
   * @param key names this exchange for ever, in up to 256 characters
   * @return false if one with that key has been made already, so that nothing was done
   */
  boolean exchange(String key, UnitId first, UnitId second, BiConsumer<State, State> change);
}
