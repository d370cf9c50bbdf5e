package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.AdminClient.dashboardLinkIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardway.client.Client;
import dev.shardway.client.RequestException;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.internal.fixtures.Browser;
import dev.shardway.internal.fixtures.Page;
import dev.shardway.internal.launcher.StatusReport.Row;
import dev.shardway.internal.manager.RunFolder;
import dev.shardway.internal.starter.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

class OperationsIT {
  private static final List<String> IDS =
      List.of("realm-1", "gate-1", "map-1", "map-2", "location-1");

  private static final String SPARE_THE_PROCESSOR = "document.querySelector('#view').hidden = true";

  @RegisterExtension
  final LocalCluster cluster =
      new LocalCluster()
          .processes(IDS.toArray(String[]::new))
          .settings("maps: [{name: town, navmesh: 'builtin:town'}]")
          .settings("coordinator: {grace: 0s}");

  @Test
  @Timeout(value = 5, unit = TimeUnit.MINUTES)
  void upSurvivesDeathsDrainsAndRestartsAndLeavesNothingBehind() throws IOException {
    Launch up = cluster.up();
    assertThat(up.out())
        .startsWith("Logs are in " + cluster.data().resolve("logs") + "\nPlay: http://")
        .contains("\nDashboard: http://")
        .contains("#token=" + Files.readString(cluster.data().resolve("admin-token")))
        .endsWith("\nShardway ready: log in at " + cluster.realm() + "\n");

    try (Client client = client()) {
      Session ada = enter(client, "ada");
      long realm = cluster.kill("realm-1");
      long coordinator = cluster.kill("coordinator");

      List<Row> rows = cluster.awaitAllReady();
      LocalCluster.await(() -> new RunFolder(cluster.data()).hostState().joined().containsAll(IDS));
      assertThat(rows)
          .extracting(Row::role)
          .containsExactly("realm", "gate", "map", "map", "location", "manager", "coordinator");
      assertThat(rows).extracting(Row::pid).doesNotContain(realm, coordinator, null);
      assertThat(up.err()).contains("realm-1: was killed", "coordinator: was killed");
      String[] flags = cluster.handleOf("map-1").info().arguments().orElseThrow();
      assertThat(List.of(flags).contains("-XX:+UseTransparentHugePages"))
          .isEqualTo(OS.LINUX.isCurrentOs());

      enter(client, "bob");
      LocalCluster.await(() -> ada.entities().size() == 2);
      rows = cluster.awaitStatus(now -> now.get(1).players() == 2 && busyMap(now) != null);

      aLoneGateIsRefused();
      aDrainedMapsPlayersPlayOn(busyMap(rows), ada);
      thePlayerCommandsWork();
      aRollingRestartOutlivesItsManager();
      assertThat(up.err()).doesNotContain("gate-1", "map-1", "map-2", "location-1");
      enter(client, "ada");
      assertThatThrownBy(() -> client.login("eve", "secret", new SessionListener() {}).join())
          .hasMessageContaining("back soon");
      aNewManagerAdoptsAllAndReplacesWhatHangs();
      cluster.stop();
    }

    Launch status = cluster.launch("status", "--json");
    assertThat(status.exitCode()).isEqualTo(1);
    assertThat(status.err()).startsWith("shardway: no cluster is running").hasLineCount(1);
    JsonNode report = new ObjectMapper().readTree(status.out());
    assertThat(report.findValuesAsText("id")).isEqualTo(IDS);
    assertThat(report.findValuesAsText("state")).containsOnly("down");
  }

  private void aLoneGateIsRefused() {
    Map<String, Long> before = cluster.pids();
    Launch drain = cluster.launch("drain", "gate-1");
    Launch restart = cluster.launch("restart", "--rolling");
    assertFails(drain, "no other gate is ready to take over from gate-1");
    assertFails(restart, "nothing was restarted: gate-1 is the only ready gate");
    assertThat(cluster.pids()).isEqualTo(before);
  }

  private void aDrainedMapsPlayersPlayOn(String map, Session ada) {
    assertThat(outputOf("drain", map)).isEqualTo(map + " is drained. Left on it: nobody\n");
    assertThat(cluster.awaitStatus(now -> busyMap(now) != null && !busyMap(now).equals(map)))
        .filteredOn(row -> row.id().equals(map))
        .extracting(Row::state, Row::drain)
        .containsExactly(tuple("stopping", "drained"));
    assertThat(ada.isOpen()).isTrue();
  }

  private void thePlayerCommandsWork() {
    Launch find = cluster.launch("player", "find", "ADA");
    Launch close =
        cluster.launch("maintenance", "on", "--message=back soon", "--allow=ada", "--allow=adda");
    assertThat(outputOf(find)).contains("Account ada", "town, line 1", "through gate-1");
    assertThat(outputOf(close)).isEqualTo("Closed to all but ada, adda: back soon\n");
    assertThat(close.err()).isEqualTo("shardway: --allow: there is no account \"adda\"\n");
    assertThat(outputOf("player", "ban", "bob", "--for=7d"))
        .isEqualTo("bob is banned, and was disconnected\n");
  }

  /** The dashboard begins it, its Manager dies, and the next one's dashboard shows what is left. */
  private void aRollingRestartOutlivesItsManager() {
    Map<String, Long> before = cluster.pids();
    try (Browser browser = Browser.start();
        Page page = browser.open(dashboardLinkIn(cluster.process(LocalCluster.MANAGER).out()))) {
      page.eval(SPARE_THE_PROCESSOR);
      page.waitForText("#crashes", "realm-1: was killed");
      page.waitForText("#crashes", "coordinator: was killed");
      page.click("#orders button", "Rolling restart");
      page.click("dialog .check");
      page.click("dialog button", "Restart");
      page.waitForText("#operation pre", "location-1 is ready as");
      cluster.kill(LocalCluster.MANAGER);
      page.waitForText("#trouble", "the Manager does not answer");

      page.go(dashboardLinkIn(cluster.up().out()));
      page.eval(SPARE_THE_PROCESSOR);
      page.waitForText("#rolling", "was cut short");
      page.waitForText("#crashes", "manager: had ended");
      assertThat(page.text("#rolling")).contains("gate-1, realm-1.").doesNotContain("location-1");
      Launch status = cluster.launch("status");
      assertThat(status.exitCode()).isZero();
      assertThat(status.err())
          .contains(
              "realm-1: was killed", "was cut short", "gate-1, realm-1. Run `restart --continue`");

      page.click("#rolling button", "Continue");
      page.click("dialog button", "Continue");
      page.waitForText("#operation", "gate-1 is the only ready gate");
      page.waitForText("#operation .state", "failed");

      Launch rest = cluster.launch("restart", "--continue", "--force");
      page.waitForText("#rolling", "is running");
      assertThat(outputOf(rest))
          .startsWith("gate-1 is the only ready gate")
          .containsSubsequence(
              "Restarting gate-1",
              "Disconnecting 1 client",
              "gate-1 is ready as process " + cluster.pids().get("gate-1"),
              "Restarting realm-1")
          .doesNotContain("location-1");
      page.waitFor("document.querySelector('#rolling').hidden");
    }
    assertThat(IDS)
        .allSatisfy(
            id -> assertThat(cluster.pids().get(id)).isNotNull().isNotEqualTo(before.get(id)));
  }

  private void aNewManagerAdoptsAllAndReplacesWhatHangs() {
    Map<String, Long> before = cluster.pids();
    cluster.kill("manager");
    assertFails(cluster.launch("restart", "map-1"), "no Manager (`up`) would start map-1 again");

    // A Realm at rest holds no lock on the SQLite file.
    cluster.pause("realm-1");
    ProcessHandle paused = ProcessHandle.of(before.remove("realm-1")).orElseThrow();
    Launch up = cluster.up("--hang-limit=4s");
    LocalCluster.await(() -> up.err().contains("realm-1: hung for 4 s, and was killed"));
    cluster.awaitAllReady();
    assertThat(paused.info().command()).isEmpty();
    assertThat(cluster.pids()).containsAllEntriesOf(before);
    assertThat(up.process().children().map(ProcessHandle::pid))
        .containsExactly(cluster.pids().get("realm-1"));
  }

  /** The Map that has both players, or null. */
  private static String busyMap(List<Row> rows) {
    return rows.stream()
        .filter(row -> row.role().equals("map") && row.players() == 2)
        .map(Row::id)
        .findAny()
        .orElse(null);
  }

  private String outputOf(String... command) {
    return outputOf(cluster.launch(command));
  }

  private static String outputOf(Launch launch) {
    assertThat(launch.exitCode()).as("with this error output: %s", launch.err()).isZero();
    return launch.out();
  }

  private static void assertFails(Launch launch, String message) {
    assertThat(launch.exitCode()).isEqualTo(1);
    assertThat(launch.err()).contains(message).hasLineCount(1);
  }

  @Test
  void processesStartedBeforeTheCoordinatorJoinOnceItRuns() {
    List<Launch> servers = IDS.stream().map(cluster::run).toList();
    servers.forEach(server -> server.awaitLine("Logs are in"));
    assertThat(servers).noneMatch(server -> server.out().contains("ready"));

    Launch coordinator = cluster.run("coordinator");
    for (int i = 0; i < IDS.size(); i++) {
      servers.get(i).awaitLine(IDS.get(i) + " ready");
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
