package dev.shardway.testkit;

import static dev.shardway.testkit.Scripts.GOLD;
import static dev.shardway.testkit.Scripts.pay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Refusal;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.internal.probe.M2C_Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ExchangeApiTest {
  private final Scripts scripts = new Scripts();

  @RegisterExtension final TestWorld world = TestWorld.of(scripts);

  @Test
  void anExchangeIsMadeOnceWithCharactersInAnySceneOrNone() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    TestPlayer cy = world.enter("Cy");
    bob.run(unit -> unit.later(() -> unit.travel(301)));
    cy.leave();
    ann.run(unit -> pay(unit, 100));

    assertThat(give(ann, "first", bob.id(), 30)).isTrue();
    assertThat(give(ann, "first", bob.id(), 30)).isFalse();
    assertThat(
            give(
                ann,
                "second",
                ann.askWaiting(unit -> unit.characters().find("CY").orElseThrow()),
                5))
        .isTrue();
    assertThatThrownBy(() -> give(ann, "third", bob.id(), 66)).hasMessage("too poor");
    assertThatThrownBy(() -> give(ann, "fourth", new UnitId(999), 1))
        .hasMessage("there is no character 999");

    world.tick();
    assertThat(bob.session().self().orElseThrow().component("gold", Int64Value.parser()))
        .contains(Int64Value.of(30));
    assertThat(
            ann.<Int64Value>askWaiting(unit -> unit.characters().read(cy.id()).get(GOLD))
                .getValue())
        .isEqualTo(5);
    assertThat(Stream.of(ann, bob, world.enter("Cy")).map(player -> player.get(GOLD).getValue()))
        .containsExactly(65L, 30L, 5L);
  }

  @Test
  void aUnitIsNotPresentWhileItIsLentAndGoldIsConservedWhenExchangesCross() {
    List<TestPlayer> players = Stream.of("Ann", "Bob", "Cy").map(world::enter).toList();
    players.forEach(player -> player.run(unit -> pay(unit, 1000)));
    UnitId bob = players.get(1).id();
    List<Object> during = new ArrayList<>();
    players
        .getFirst()
        .askWaiting(
            unit -> unit.characters().change("look", bob, _ -> during.add(unit.scene().unit(bob))));
    assertThat(during).containsExactly(Optional.empty());

    Random random = new Random(1);
    List<CompletableFuture<Boolean>> made = new ArrayList<>();
    for (int i = 0; i < 18; i++) {
      UnitId to = players.get((i + 1 + random.nextInt(2)) % 3).id();
      String key = "gift " + i;
      made.add(
          players
              .get(i % 3)
              .session()
              .request(scripts.onUnit(unit -> give(unit, key, to, 7)), M2C_Run.class)
              .handle((_, error) -> error == null));
    }

    assertThat(made.stream().filter(CompletableFuture::join).count()).isPositive();
    world.tick();
    assertThat(players.stream().mapToLong(player -> player.get(GOLD).getValue()).sum())
        .isEqualTo(3000);
  }

  private static boolean give(TestPlayer from, String key, UnitId to, long amount) {
    return from.askWaiting(unit -> give(unit, key, to, amount));
  }

  private static boolean give(Unit from, String key, UnitId to, long amount) {
    return from.characters()
        .exchange(
            key,
            from.unitId(),
            to,
            (giver, taker) -> {
              pay(taker, amount);
              pay(giver, -amount);
              if (giver.get(GOLD).getValue() < 0) {
                throw new Refusal(300_000, "too poor");
              }
            });
  }
}
