package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.InProcessCluster.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.connection.Offence;
import dev.shardway.internal.fixtures.FreePorts;
import dev.shardway.internal.monitor.Metrics;
import dev.shardway.internal.node.Server;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.R2C_Ping;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonitoringTest {
  @TempDir static Path folder;
  private static InProcessCluster cluster;

  @BeforeAll
  static void start() {
    cluster =
        new InProcessCluster(folder, "world: {autosave: 100ms}")
            .processKeys("monitor: '127.0.0.1:0'");
    cluster.start("realm-1", "gate-1");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void metricsFollowPlayersBytesAndIncidents() throws IOException {
    double actors = metric("gate-1", "shardway_actors{");
    try (Wire wire = Wire.loggedIn(cluster.realm(), Wire.newAccount())) {
      assertThat(metric("gate-1", "shardway_players{")).isEqualTo(1);
      assertThat(metric("gate-1", "shardway_client_connections{")).isEqualTo(1);
      assertThat(metric("gate-1", "shardway_actors{")).isGreaterThan(actors);

      double received = metric("gate-1", "shardway_client_received_bytes_total{");
      double sent = metric("gate-1", "shardway_client_sent_bytes_total{");
      R2C_Ping pong = wire.call(C2R_Ping.getDefaultInstance(), R2C_Ping.class);
      assertThat(metric("gate-1", "shardway_client_received_bytes_total{") - received)
          .isEqualTo(Wire.frame(C2R_Ping.getDefaultInstance(), 2).length);
      assertThat(metric("gate-1", "shardway_client_sent_bytes_total{") - sent)
          .isEqualTo(4 + pong.getSerializedSize());

      wire.write(new byte[] {0, 0});
      wire.awaitClosed();
    }
    String badLengths = "shardway_incidents_total{kind=\"" + Offence.BAD_LENGTH.text() + "\"";
    assertThat(metric("gate-1", badLengths)).isEqualTo(1);
    await(() -> metric("gate-1", "shardway_players{") == 0);
    await(() -> metric("gate-1", "shardway_client_connections{") == 0);
    assertThat(get("gate-1", "/metrics"))
        .contains("shardway_store_queue{process=\"gate-1\",role=\"gate\"}")
        .contains("jvm_memory_used_bytes{", "jvm_threads_live_threads{", "process_uptime_seconds{");
  }

  @Test
  void aMapShowsItsSlowSystemItsTicksAndTheAgeOfWhatTheStoreHasNotTaken() throws Exception {
    CompletableFuture<Void> release = new CompletableFuture<>();
    var stall = new AtomicReference<CompletableFuture<?>>(CompletableFuture.completedFuture(0));
    cluster.modules(game -> game.everyTick(_ -> stall.get().join())).start("map-1");
    cluster.modules();
    try (Wire wire = Wire.playing(cluster.realm())) {
      try {
        stall.set(release);
        await(
            () -> get("map-1", "/metrics").contains("handler=\"Scene system in MonitoringTest\""));
        await(() -> metric("map-1", "shardway_slow_runs_total{") > 0);
      } finally {
        release.complete(null);
      }
      try (var database =
              DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shardway.db"));
          var lock = database.createStatement()) {
        lock.execute("BEGIN IMMEDIATE");
        wire.click(-9, -9);
        await(() -> metric("map-1", "shardway_save_lag_seconds{") > 0);
        double ticks = metric("map-1", "shardway_tick_seconds_count{");
        await(() -> metric("map-1", "shardway_save_lag_seconds{") > 1.5);
        assertThat(metric("map-1", "shardway_tick_seconds_count{")).isGreaterThan(ticks);
      }
      await(() -> metric("map-1", "shardway_save_lag_seconds{") == 0);
      assertThat(metric("map-1", "shardway_messages_total{")).isPositive();
    }
    cluster.stop("map-1");
  }

  @Test
  void aRoleAddsItsOwnFigures() throws IOException {
    Metrics metrics = cluster.node("realm-1").metrics();
    long total = cluster.realm().port();
    metrics.timer("step", "A step").accept(Duration.ofMillis(20).toNanos());
    metrics.counter("things", "Things", () -> total, "colour", "red");
    // A source that only the registry refers to must outlive a collection.
    System.gc();

    assertThat(metric("realm-1", "shardway_step_seconds_sum{")).isEqualTo(0.02);
    assertThat(get("realm-1", "/metrics")).contains("le=\"0.01\"} 0", "le=\"0.025\"} 1");
    assertThat(metric("realm-1", "shardway_things_total{colour=\"red\"")).isEqualTo((double) total);
  }

  @Test
  void aStoppingProcessIsHealthyButNotReady() throws Exception {
    cluster.start("location-1");
    await(() -> get("location-1", "/ready").startsWith("HTTP/1.1 200"));
    cluster.node("location-1").beginStopping();

    assertThat(get("location-1", "/ready")).startsWith("HTTP/1.1 503").endsWith("stopping\n");
    assertThat(metric("location-1", "shardway_ready{")).isZero();
    await(() -> get("location-1", "/health?verbose").startsWith("HTTP/1.1 200"));
  }

  @Test
  void aProcessThatCannotJoinIsNotReady() throws IOException {
    ClusterConfig config = alone(new Address("127.0.0.1", 0));
    try (Server server = Servers.start(config, config.process("lone"))) {
      assertThat(request(server.node().monitorAddress().orElseThrow(), "GET /ready HTTP/1.0"))
          .startsWith("HTTP/1.1 503")
          .contains("ZooKeeper");
    }
  }

  @Test
  void aMonitorPortInUseIsNamed() {
    Address taken = monitorOf("gate-1");
    ClusterConfig config = alone(taken);

    assertThatThrownBy(() -> Servers.start(config, config.process("lone")))
        .hasMessage("cannot listen on " + taken + ": the port is in use");
  }

  @Test
  void aStuckLoopIsReportedUntilItRunsAgain() throws IOException {
    CompletableFuture<Void> release = new CompletableFuture<>();
    cluster.node("realm-1").loops().getFirst().execute(release::join);
    try {
      await(() -> get("realm-1", "/health").startsWith("HTTP/1.1 503"));
      assertThat(get("realm-1", "/metrics")).startsWith("HTTP/1.1 200");
    } finally {
      release.complete(null);
    }
    await(() -> get("realm-1", "/health").startsWith("HTTP/1.1 200"));
  }

  @Test
  void otherRequestsAreRefused() throws IOException {
    Address monitor = monitorOf("gate-1");

    assertThat(get("gate-1", "/<b>")).startsWith("HTTP/1.1 404").doesNotContain("<b>");
    assertThat(request(monitor, "POST /metrics HTTP/1.1")).startsWith("HTTP/1.1 405");
    assertThat(request(monitor, "not a request at all")).startsWith("HTTP/1.1 400");
    assertThat(request(monitor, "HEAD /metrics HTTP/1.1")).contains(" 200 ").endsWith("\r\n\r\n");
  }

  /** A process whose ZooKeeper does not run. */
  private static ClusterConfig alone(Address monitor) {
    String yaml =
        """
        development: true
        coordinator: {listen: '127.0.0.1:%d'}
        processes: [{id: lone, role: location, monitor: '%s'}]
        """
            .formatted(FreePorts.next(), monitor);
    return ClusterConfigs.parse("c.yaml", yaml, folder, folder, Map.of());
  }

  private static Address monitorOf(String id) {
    return cluster.node(id).monitorAddress().orElseThrow();
  }

  private static double metric(String id, String start) throws IOException {
    String line =
        get(id, "/metrics").lines().filter(each -> each.startsWith(start)).findAny().orElseThrow();
    return Double.parseDouble(line.substring(line.lastIndexOf(' ')));
  }

  private static String get(String id, String path) throws IOException {
    return request(monitorOf(id), "GET " + path + " HTTP/1.1");
  }

  private static String request(Address monitor, String line) throws IOException {
    try (Socket socket = new Socket(monitor.host(), monitor.port())) {
      socket.getOutputStream().write((line + "\r\nHost: localhost\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
