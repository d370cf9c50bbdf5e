package dev.shardway.internal.cluster;

import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.Role;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One life of one process, as it describes itself to the others.
 *
 * @param incarnation unique to this life, and higher than those of the lives before it
 * @param host the label of its machine
 * @param inner where the other processes reach it
 * @param client where players reach it, if they do
 * @param loops its event loops
 */
public record Member(
    int incarnation,
    String id,
    Role role,
    String host,
    long pid,
    Address inner,
    @Nullable Address client,
    int loops,
    State state,
    int players) {

  /** Only a ready member serves. */
  public enum State {
    STARTING,
    READY,
    STOPPING;

    /** The name in ZooKeeper and in reports. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Member withState(State state) {
    return new Member(incarnation, id, role, host, pid, inner, client, loops, state, players);
  }

  public Member withPlayers(int players) {
    return new Member(incarnation, id, role, host, pid, inner, client, loops, state, players);
  }
}
