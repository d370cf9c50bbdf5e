package dev.shardway.internal.link;

import java.net.InetSocketAddress;
import java.util.Optional;

/** Where the cluster's members listen for links. It must not block. */
public interface Directory {
  Optional<InetSocketAddress> addressOf(int incarnation);
}
