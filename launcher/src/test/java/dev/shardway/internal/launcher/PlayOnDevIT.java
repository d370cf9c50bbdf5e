package dev.shardway.internal.launcher;

import dev.shardway.internal.config.Address;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlayOnDevIT implements Level0Checks {
  @RegisterExtension
  static final LocalCluster CLUSTER =
      new LocalCluster().processes("realm-1", "gate-1", "map-1", "location-1");

  @BeforeAll
  static void start() {
    CLUSTER.dev();
  }

  @Override
  public Address realm() {
    return CLUSTER.realm();
  }
}
