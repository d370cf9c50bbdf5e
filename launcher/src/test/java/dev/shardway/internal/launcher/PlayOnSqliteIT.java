package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.config.Address;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;

class PlayOnSqliteIT implements Level0Checks, CharacterChecks, WorldChecks {
  @RegisterExtension static final LocalCluster CLUSTER = new LocalCluster().settings(SETTINGS);

  @BeforeAll
  static void start() {
    CLUSTER.up();
  }

  @Override
  public Address realm() {
    return CLUSTER.realm();
  }

  @Override
  public void withSlowStore(Runnable code) throws SQLException {
    try (var database =
            DriverManager.getConnection("jdbc:sqlite:" + CLUSTER.data().resolve("shardway.db"));
        Statement lock = database.createStatement()) {
      lock.execute("BEGIN IMMEDIATE");
      CompletableFuture<Void> done = CompletableFuture.runAsync(code, Thread::startVirtualThread);
      done.copy().completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
      assertThat(done).as("it waits for the store").isNotDone();
      lock.execute("ROLLBACK");
      done.join();
    }
  }
}
