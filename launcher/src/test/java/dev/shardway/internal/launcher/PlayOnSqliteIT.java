package dev.shardway.internal.launcher;

import dev.shardway.internal.config.Address;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlayOnSqliteIT implements Level0Checks {
  @RegisterExtension
  static final LocalCluster CLUSTER = new LocalCluster().settings(InProcessCluster.CHEAP_HASH);

  @BeforeAll
  static void start() {
    CLUSTER.up();
  }

  @Override
  public Address realm() {
    return CLUSTER.realm();
  }
}
