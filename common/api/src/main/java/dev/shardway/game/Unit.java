package dev.shardway.game;

import com.google.protobuf.Message;
import java.time.Duration;

/** A player's character in one scene. After a transfer, another object stands for it. */
public interface Unit extends Entity, Actor {
  UnitId unitId();

  Account account();

  /** That of its client: 0, 1 or 2. */
  int protocolLevel();

  /**
   * The round trip to its client, or zero while that is not known, as always at level 0. A client
   * can make it longer, so bound what you allow for it.
   */
  Duration latency();

  /** Joins layers, up to 64 in all, so that it is also shown the entities in them. */
  void see(String... layers);

  void stopSeeing(String... layers);

  /** Whether their layers let it see the entity. The scene's queries also find hidden ones. */
  boolean canSee(Entity other);

  /** Sends a message to its client: once and in order, also across a transfer or a resume. */
  void push(Message message);

  /** Its client gets what is published there, until the character leaves the topic or the world. */
  void join(String topic);

  void leave(String topic);

  /** Waits until the store has the character as it is now, or throws a {@link Refusal}. */
  void save();

  /**
   * Waits, and moves to a spawn point on a line of its map. Unless that is in this scene, the unit
   * is no longer {@linkplain #isPresent present} afterwards. A {@link Refusal} leaves it here.
   */
  void travel(int spawnPoint);

  /**
   * As {@link #travel(int)}, to the navmesh's nearest point in that very scene, such as a friend's.
   * A line must be open, and an instance opens if it must.
   */
  void travel(Address.OfScene scene, Point at);

  /**
   * As {@link #travel(int)}, into the instance with that key, which opens if it must. A key has 1
   * to 64 characters. Those that begin with {@code own:} or {@code shared:} are the teleporters'.
   */
  void enterInstance(int spawnPoint, String key);
}
