package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardway.client.Client;
import dev.shardway.client.RequestException;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.internal.launcher.StatusReport.Row;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OperationsIT {
  private static final List<String> IDS = List.of("realm-1", "gate-1", "map-1", "location-1");

  @RegisterExtension
  final LocalCluster cluster =
      new LocalCluster()
          .processes(IDS.toArray(String[]::new))
          .settings("maps: [{name: town, navmesh: 'builtin:town'}]")
          .coordinatorSettings("grace: 0s");

  @Test
  void upRestartsWhatDiesAndLeavesNothingBehind() throws IOException {
    Launch up = cluster.up();
    assertThat(up.out())
        .isEqualTo(
            "Logs are in %s\nShardway ready: log in at %s\n",
            cluster.data().resolve("logs"), cluster.realm());

    try (Client client = client()) {
      Session ada = enter(client, "ada");
      long realm = cluster.kill("realm-1");
      long coordinator = cluster.kill("coordinator");

      List<Row> rows = cluster.awaitAllReady();
      assertThat(rows)
          .extracting(Row::role)
          .containsExactly("realm", "gate", "map", "location", "manager", "coordinator");
      assertThat(rows).extracting(Row::pid).doesNotContain(realm, coordinator, null);
      assertThat(up.err()).contains("realm-1: was killed", "coordinator: was killed");

      enter(client, "bob");
      LocalCluster.await(() -> ada.entities().size() == 2);
      cluster.awaitStatus(now -> now.get(1).players() == 2 && now.get(2).players() == 2);
      cluster.stop();
    }

    Launch status = cluster.launch("status", "--json");
    assertThat(status.exitCode()).isEqualTo(1);
    assertThat(status.err()).startsWith("shardway: no cluster is running").hasLineCount(1);
    JsonNode report = new ObjectMapper().readTree(status.out());
    assertThat(report.findValuesAsText("id")).isEqualTo(IDS);
    assertThat(report.findValuesAsText("state")).containsOnly("down");
  }

  @Test
  void processesStartedBeforeTheCoordinatorJoinOnceItRuns() {
    List<Launch> servers = IDS.stream().map(cluster::run).toList();
    servers.forEach(server -> LocalCluster.awaitLine(server, "Logs are in"));
    assertThat(servers).noneMatch(server -> server.out().contains("ready"));

    Launch coordinator = cluster.run("coordinator");
    for (int i = 0; i < IDS.size(); i++) {
      LocalCluster.awaitLine(servers.get(i), IDS.get(i) + " ready");
    }
    try (Client client = client()) {
      assertThat(enter(client, "ada").isOpen()).isTrue();
    }

    // The wrong order, as when a machine shuts down.
    assertThat(coordinator.stop()).isZero();
    servers.forEach(server -> server.process().destroy());
    assertThat(servers).allSatisfy(server -> assertThat(server.exitCode()).isZero());
  }

  private Client client() {
    return Client.builder(cluster.realm().toString()).level(0).build();
  }

  /** Tries again, since processes learn of each other a moment after they have joined. */
  private static Session enter(Client client, String account) {
    Session[] entered = new Session[1];
    LocalCluster.await(
        () -> {
          try {
            entered[0] = client.login(account, "secret", new SessionListener() {}).join();
            return entered[0].enterMap().join() != null;
          } catch (CompletionException e) {
            assertThat(e).hasCauseInstanceOf(RequestException.class);
            return false;
          }
        });
    return entered[0];
  }
}
