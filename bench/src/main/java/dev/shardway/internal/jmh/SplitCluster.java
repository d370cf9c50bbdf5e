package dev.shardway.internal.jmh;

import dev.shardway.internal.cluster.Coordinator;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.gate.GateServer;
import dev.shardway.internal.map.MapServer;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.node.Server;
import dev.shardway.internal.realm.RealmServer;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A cluster of which only the measured roles run in this JVM. The others run in a child. */
public final class SplitCluster implements AutoCloseable {
  private static final String CLUSTER =
      """
      development: true
      coordinator: {listen: 'COORDINATOR'}
      maps: [{name: town, navmesh: 'builtin:town'}]
      limits: {messages-per-second: 0}
      accounts: {password-hash: {memory: 8KiB, iterations: 1}}
      processes:
        - {id: realm, role: realm, client: '127.0.0.1:0'}
        - {id: gate, role: gate}
        - {id: map, role: map}
      """;
  private static final List<String> ROLES = List.of("map", "gate", "realm");

  private final Path folder = Files.createTempDirectory("shardway-jmh");
  private final Coordinator coordinator =
      Coordinator.start(new Address("127.0.0.1", 0), folder.resolve("coordinator"));
  private final List<Server> measured;
  private final Process others;

  SplitCluster(String... roles) throws IOException {
    String address = coordinator.address().toString();
    measured = start(folder, address, Stream.of(roles));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(flag -> flag.startsWith("--"))
            .toList());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            SplitCluster.class.getName(),
            folder.toString(),
            address));
    command.addAll(ROLES.stream().filter(role -> !List.of(roles).contains(role)).toList());
    others = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** Runs the other roles until standard input ends. */
  public static void main(String[] args) throws IOException {
    start(Path.of(args[0]), args[1], Stream.of(args).skip(2));
    System.in.readAllBytes();
    System.exit(0);
  }

  /** Waits until a login would succeed. */
  Address realm() {
    Membership members = measured.getFirst().node().membership();
    while (members.members().size() < ROLES.size()) {
      if (!others.isAlive()) {
        throw new IllegalStateException("the other roles did not start");
      }
      Errands.sleep(Duration.ofMillis(100));
    }
    return Objects.requireNonNull(members.members(Role.REALM).getFirst().client());
  }

  @Override
  public void close() throws IOException {
    measured.forEach(Server::close);
    others.getOutputStream().close();
    others.onExit().join();
    coordinator.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static List<Server> start(Path folder, String coordinator, Stream<String> roles) {
    ClusterConfig config =
        ClusterConfigs.parse(
            "the benchmark", CLUSTER.replace("COORDINATOR", coordinator), folder, folder, Map.of());
    return roles
        .<Server>map(
            role ->
                switch (role) {
                  case "map" -> MapServer.start(config, config.process(role), List.of());
                  case "gate" -> GateServer.start(config, config.process(role), List.of());
                  default -> RealmServer.start(config, config.process(role), List.of());
                })
        .toList();
  }
}
