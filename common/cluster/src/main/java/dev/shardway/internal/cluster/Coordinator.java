package dev.shardway.internal.cluster;

import dev.shardway.internal.config.Address;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.zookeeper.server.DatadirCleanupManager;
import org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.zookeeper.server.persistence.FileTxnLog;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** The embedded ZooKeeper: one server, for a cluster on one machine. */
public final class Coordinator implements AutoCloseable {
  /** Sessions expire at a tick, so this is how late a dead process may be noticed. */
  private static final int TICK_MILLIS = 250;

  private static final int MIN_SESSION_MILLIS = 1_000;
  private static final int MAX_SESSION_MILLIS = 60_000;
  private static final int MAX_CONNECTIONS_PER_HOST = 1_000;
  private static final int SNAPSHOTS_KEPT = 3;
  private static final int PURGE_HOURS = 1;

  private final Address address;
  private final ServerCnxnFactory listener;
  private final FileTxnSnapLog files;
  private final DatadirCleanupManager purger;

  private Coordinator(String host, ServerCnxnFactory listener, Path folder)
      throws IOException, InterruptedException {
    this.address = new Address(host, listener.getLocalPort());
    this.listener = listener;
    File directory = Files.createDirectories(folder).toFile();
    FileTxnLog.setPreallocSize(1 << 20);
    files = new FileTxnSnapLog(directory, directory);
    ZooKeeperServer server = new ZooKeeperServer(files, TICK_MILLIS, "");
    server.setMinSessionTimeout(MIN_SESSION_MILLIS);
    server.setMaxSessionTimeout(MAX_SESSION_MILLIS);
    // Loaded before accepting: a client that is turned away waits a second or two to try again.
    listener.setZooKeeperServer(server);
    server.startdata();
    server.startup();
    listener.start();
    purger = new DatadirCleanupManager(directory, directory, SNAPSHOTS_KEPT, PURGE_HOURS);
    purger.start();
  }

  /** Blocks until the server accepts clients. Sessions and nodes kept in the folder live on. */
  public static Coordinator start(Address listen, Path folder) {
    ServerCnxnFactory listener = bind(listen);
    try {
      return new Coordinator(listen.host(), listener, folder);
    } catch (IOException e) {
      listener.shutdown();
      throw new UncheckedIOException(
          "the coordinator cannot use its folder " + folder + ": " + e, e);
    } catch (InterruptedException e) {
      listener.shutdown();
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while starting the coordinator", e);
    }
  }

  private static ServerCnxnFactory bind(Address listen) {
    String problem = "cannot listen on " + listen + " (coordinator.listen): ";
    InetSocketAddress socket = listen.socket();
    if (socket.isUnresolved()) {
      throw new IllegalArgumentException(problem + "the host name is unknown");
    }
    ServerCnxnFactory listener = new NIOServerCnxnFactory();
    try {
      listener.configure(socket, MAX_CONNECTIONS_PER_HOST);
      return listener;
    } catch (IOException e) {
      listener.shutdown();
      String cause = String.valueOf(e.getMessage());
      throw new UncheckedIOException(
          problem + (cause.contains("already in use") ? "the port is in use" : cause), e);
    }
  }

  /** Where it listens, with the port that it got. */
  public Address address() {
    return address;
  }

  @Override
  public void close() {
    purger.shutdown();
    listener.shutdown();
    try {
      files.close();
    } catch (IOException e) {
      throw new UncheckedIOException("the coordinator cannot close its files: " + e, e);
    }
  }
}
