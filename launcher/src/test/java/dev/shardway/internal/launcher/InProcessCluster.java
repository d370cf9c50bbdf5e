package dev.shardway.internal.launcher;

import com.google.protobuf.Message;
import dev.shardway.game.GameModule;
import dev.shardway.game.Outcome;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Destination;
import dev.shardway.internal.cluster.Coordinator;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.locate.Locator;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Server;
import dev.shardway.internal.records.CharacterRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.awaitility.Awaitility;

/**
 * Servers in the test's JVM, where their counters and actors can be seen, on real sockets,
 * ZooKeeper and SQLite. An id is a role, a hyphen and a number.
 */
final class InProcessCluster implements AutoCloseable {
  static final String CHEAP_HASH = "accounts: {password-hash: {memory: 8KiB, iterations: 1}}\n";

  private final Path folder;
  private final Coordinator coordinator;
  private final Map<String, Server> servers = new LinkedHashMap<>();
  private String settings;
  private String processKeys = "";
  private List<GameModule> modules = List.of();

  InProcessCluster(Path folder, String settings) {
    this.folder = folder;
    this.settings = settings;
    try {
      // Baking the maps takes seconds, so all tests share the result.
      Path cache = Files.createDirectories(Path.of("target", "nav-cache").toAbsolutePath());
      Files.createSymbolicLink(folder.resolve("cache"), cache);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    coordinator = Coordinator.start(new Address("127.0.0.1", 0), folder.resolve("coordinator"));
  }

  /** For the servers that start from now on. */
  InProcessCluster modules(GameModule... modules) {
    this.modules = List.of(modules);
    return this;
  }

  /** For the servers that start from now on. */
  InProcessCluster settings(String settings) {
    this.settings = settings;
    return this;
  }

  /** More keys for the entries of the servers that start from now on. */
  InProcessCluster processKeys(String keys) {
    processKeys = ", " + keys;
    return this;
  }

  /** Returns when every running server knows of every other. */
  InProcessCluster start(String... ids) {
    for (String id : ids) {
      ClusterConfig config = configFor(id);
      ProcessConfig process = config.process(id);
      servers.put(id, Servers.start(config, process, modules, () -> {}));
    }
    awaitMembers();
    return this;
  }

  void stop(String id) {
    servers.remove(id).close();
    awaitMembers();
  }

  /** Ends a server without saving or telling anyone. */
  void crash(String id) {
    servers.remove(id).node().close();
    awaitMembers();
  }

  Address realm() {
    return servers.get("realm-1").clientAddress().orElseThrow();
  }

  Server server(String id) {
    return servers.get(id);
  }

  Node node(String id) {
    return servers.get(id).node();
  }

  /** The id of the server with this incarnation. */
  String idOf(int incarnation) {
    return node("realm-1").membership().find(incarnation).orElseThrow().id();
  }

  /** How often something happened, over all servers. */
  long count(String incident) {
    return servers.values().stream()
        .mapToLong(each -> each.node().incidents().total(incident))
        .sum();
  }

  CharacterRecord stored(long unitId) {
    return new CharacterRecord(
        node("realm-1").store().read(CharacterRecord.key(new UnitId(unitId))).join().orElseThrow());
  }

  /** For senders at the Realm. It has a cache of its own, so that Location is asked. */
  Destination byLastingId(long id) {
    Node node = node("realm-1");
    return node.onEachLoop(loop -> new Locator(loop, node.membership())).getFirst().of(id);
  }

  /** Sends a request from the Realm's first loop. */
  <R extends Message> Outcome<R> call(Destination to, Message request, Class<R> reply) {
    return node("realm-1").errands().call(to, request, reply, Actor.DEADLINE);
  }

  static void await(Callable<Boolean> condition) {
    Awaitility.await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(25))
        .until(condition);
  }

  @Override
  public void close() {
    List.copyOf(servers.values()).reversed().forEach(Server::close);
    coordinator.close();
    folder.resolve("cache").toFile().delete();
  }

  private void awaitMembers() {
    for (Server server : servers.values()) {
      await(() -> membersSeenBy(server).equals(servers.keySet()));
    }
  }

  private static Set<String> membersSeenBy(Server server) {
    return server.node().membership().members().stream()
        .map(Member::id)
        .collect(Collectors.toSet());
  }

  private ClusterConfig configFor(String id) {
    String role = id.replaceFirst("-.*", "");
    String port = role.equals("realm") ? ", client: '127.0.0.1:0'" : "";
    String yaml =
        settings
            + (settings.contains("development:") ? "" : "\ndevelopment: true")
            + (settings.contains("accounts:") ? "" : "\n" + CHEAP_HASH)
            + "\ncoordinator: {listen: '%s'}".formatted(coordinator.address())
            + "\nprocesses: [{id: %s, role: %s%s}]".formatted(id, role, port + processKeys);
    return ClusterConfigs.parse("the test's cluster", yaml, folder, folder, Map.of());
  }
}
