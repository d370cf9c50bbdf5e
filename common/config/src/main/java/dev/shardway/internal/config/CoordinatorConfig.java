package dev.shardway.internal.config;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's ZooKeeper.
 *
 * @param embedded where the embedded server listens; null with an outside ensemble
 * @param connect ZooKeeper's connect string, in both cases
 * @param grace nobody takes anything over for this long after an outage of ZooKeeper
 */
public record CoordinatorConfig(
    @Nullable Address embedded,
    String connect,
    Duration sessionTimeout,
    Duration grace,
    @Nullable Login login) {
  /** A user of an outside ensemble. */
  public record Login(String user, Secret password) {}

  public CoordinatorConfig(
      @Nullable Address embedded, String connect, Duration sessionTimeout, Duration grace) {
    this(embedded, connect, sessionTimeout, grace, null);
  }

  /** For a command that only looks at the cluster, whose ZooKeeper it has found at this address. */
  public CoordinatorConfig forVisitor(String address, Duration patience) {
    return new CoordinatorConfig(null, address, patience, Duration.ZERO, login);
  }
}
