package dev.shardway.internal.node;

import dev.shardway.internal.config.Address;
import java.util.Optional;

/** A running Realm, Gate, Map, Location or Patch. */
public interface Server extends AutoCloseable {
  Node node();

  /** Where players connect, if they do. */
  default Optional<Address> clientAddress() {
    return node().clientAddress();
  }

  /** Takes no new work, and blocks until the players who can move have moved to other servers. */
  default void drain() {
    node().beginStopping();
  }

  /** Drains, and then blocks until all is saved, or throws an exception that names what is not. */
  @Override
  void close();
}
