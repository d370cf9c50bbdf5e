package dev.shardway.internal.control;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An account, as an operator sees it.
 *
 * @param ban what the player is told at a login, or null
 * @param whereabouts null unless it is in the world
 * @param note why the whereabouts could not be learnt, or null
 */
public record Player(
    String account,
    @Nullable String ban,
    List<Persona> characters,
    @Nullable Whereabouts whereabouts,
    @Nullable String note) {
  /** One of its characters. */
  public record Persona(String id, String name) {}

  /**
   * Where its character stands.
   *
   * @param instance empty on a line
   * @param process the id of the Map process
   * @param gate null while the unit waits for its client to come back
   */
  public record Whereabouts(
      String character,
      String scene,
      String map,
      int line,
      String instance,
      float x,
      float y,
      float z,
      String process,
      @Nullable String gate) {}
}
