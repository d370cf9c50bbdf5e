package dev.shardway.internal.launcher;

import dev.shardway.internal.config.Address;
import dev.shardway.internal.fixtures.Mongod;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlayOnMongoIT implements Level0Checks {
  @RegisterExtension
  static final LocalCluster CLUSTER = new LocalCluster().settings(InProcessCluster.CHEAP_HASH);

  @AutoClose private static Mongod mongod;

  @BeforeAll
  static void start() {
    mongod = Mongod.start();
    CLUSTER.store(mongod.uri("play")).up();
  }

  @Override
  public Address realm() {
    return CLUSTER.realm();
  }
}
