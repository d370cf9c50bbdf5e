package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.LocalCluster.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.client.Client;
import dev.shardway.client.Entity;
import dev.shardway.client.Position;
import dev.shardway.client.Session;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The client library and {@code bots}, against a real cluster. */
class ClientIT {
  @RegisterExtension static final LocalCluster CLUSTER = new LocalCluster();

  @BeforeAll
  static void start() {
    CLUSTER.dev();
  }

  @Test
  void twoPlayersSeeEachOtherWalkUntilOneChangesMap() {
    try (Client client = Client.builder(CLUSTER.realm().toString()).level(0).build()) {
      Session ada = client.login("ada", "secret").join();
      Session bob = client.login("bob", "secret").join();
      long adaId = ada.enterMap().join();
      long bobId = bob.enterMap().join();
      await(() -> ada.entity(bobId).isPresent() && bob.entity(adaId).isPresent());

      Position target = new Position(-9, 0, -8);
      ada.click(target);
      Entity seen = bob.entity(adaId).orElseThrow();
      await(() -> seen.position().distanceTo(target) < 0.01);

      bob.transfer(0).join();
      assertThat(bob.entity(adaId)).containsSame(seen);
      bob.transfer(1).join();
      await(() -> bob.entity(adaId).isEmpty());
      assertThat(bob.self()).isPresent();
    }
  }

  @Test
  void roamingBotsPrintWhatTheySee() {
    Launch bots = bots("--count=4", "--clicks=10", "--map=0,1,2", "--stay=300ms");

    await(
        () -> !bots.process().isAlive() || bots.out().matches("(?s).*4 players.*p50.*transfers.*"));

    assertThat(bots.err()).isEmpty();
    assertThat(bots.process().isAlive()).isTrue();
    bots.stop();
  }

  @Test
  void botsThatCannotPlayEndWithTheClustersReason() {
    Launch bots = bots("--count=2", "--prefix=lost", "--map=7");

    assertThat(bots.exitCode()).isOne();
    assertThat(bots.err()).startsWith("shardway: no bot could play: the maps are").hasLineCount(1);
  }

  private static Launch bots(String... options) {
    return CLUSTER.shardway(
        Stream.concat(Stream.of("bots", "--realm=" + CLUSTER.realm()), Stream.of(options))
            .toArray(String[]::new));
  }
}
