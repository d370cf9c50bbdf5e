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

  /** Blocks until all is saved, or throws an exception that names what is not. */
  @Override
  void close();
}
