package dev.shardway.internal.launcher;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.shardway.internal.cluster.Coordination;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.manager.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;

/** Finds out whether a cluster may be running, for commands that need it stopped. */
final class SignsOfLife {
  private static final int CONNECT_MILLIS = 4000;

  private SignsOfLife() {}

  /** Why the cluster cannot be taken for stopped. */
  static Optional<String> find(ClusterConfig config)
      throws InterruptedException, ExecutionException {
    Optional<String> here = onThisMachine(config);
    // Only this machine can reach an SQLite file.
    return here.isPresent() || config.store().uri().startsWith("sqlite:")
        ? here
        : inZooKeeper(config);
  }

  private static Optional<String> onThisMachine(ClusterConfig config) {
    RunFolder run = new RunFolder(config.data());
    if (run.owner().isPresent() || run.running().isPresent()) {
      return Optional.of("a cluster is running on " + config.data());
    }
    if (Files.isDirectory(config.data())) {
      for (ProcessConfig process : config.processes()) {
        try {
          run.lock(process.id()).close();
        } catch (IllegalStateException _) {
          return Optional.of(process.id() + " is running on " + config.data());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<String> inZooKeeper(ClusterConfig config)
      throws InterruptedException, ExecutionException {
    boolean embedded = config.coordinator().embedded() != null;
    if (embedded && refusesConnections(Address.parse(config.coordinator().connect()))) {
      return Optional.empty();
    }
    ((Logger) LoggerFactory.getLogger(Coordination.class.getPackageName())).setLevel(Level.OFF);
    String zooKeeper = "ZooKeeper at " + config.coordinator().connect();
    try {
      List<Member> members = StatusCommand.members(config, config.coordinator().connect());
      return members.stream().findFirst().map(one -> one.id() + " is running, says " + zooKeeper);
    } catch (TimeoutException _) {
      // Play goes on without ZooKeeper, so its silence proves nothing.
      return Optional.of(zooKeeper + " does not answer, so the cluster may be running");
    }
  }

  /** An embedded ZooKeeper stops with its cluster. */
  private static boolean refusesConnections(Address address) {
    try (Socket socket = new Socket()) {
      socket.connect(address.socket(), CONNECT_MILLIS);
      return false;
    } catch (IOException e) {
      return e instanceof ConnectException;
    }
  }
}
