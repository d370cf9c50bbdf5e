package dev.shardway.sample;

import static dev.shardway.sample.Combat.HEALTH;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.game.Entity;
import dev.shardway.game.Point;
import dev.shardway.sample.proto.C2G_Leaderboard;
import dev.shardway.sample.proto.C2M_Attack;
import dev.shardway.sample.proto.G2C_Leaderboard;
import dev.shardway.sample.proto.Item;
import dev.shardway.sample.proto.M2C_Attack;
import dev.shardway.testkit.TestPlayer;
import dev.shardway.testkit.TestWorld;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MonstersTest {
  private static final int BOAR = 3;
  private static final Point NEARBY = new Point(-4, 0, -10);

  @RegisterExtension final TestWorld world = TestWorld.of(new SampleGame()).feignGhosts();

  @Test
  void aBoarChasesFightsDiesDropsLootAndComesBack() {
    TestPlayer ann = world.enter("Ann");
    Entity boar = ann.ask(unit -> unit.scene().spawn(BOAR, NEARBY));

    world.advanceUntil(() -> ann.get(HEALTH).getCurrent() < 120, ofSeconds(3));
    for (int blow = 0; blow < 4; blow++) {
      ann.request(C2M_Attack.newBuilder().setEntityId(boar.id().value()).build(), M2C_Attack.class);
      world.advance(ofSeconds(1));
    }

    assertThat(boarsSeenBy(ann)).isZero();
    assertThat(ann.get(Bags.BAG).getItemsList()).map(Item::getName).contains("Boar tusk");
    assertThat(
            ann.request(C2G_Leaderboard.getDefaultInstance(), G2C_Leaderboard.class)
                .getScoresList())
        .map(score -> score.getName() + " " + score.getKills())
        .containsExactly("Ann 1");
    world.advance(Monsters.RESPAWN);
    assertThat(boarsSeenBy(ann)).isOne();
  }

  @Test
  void aMonsterThatIsNotBackYetNeitherBitesNorCanBeStruck() {
    TestPlayer ann = world.enter("Ann");
    ann.run(unit -> Monsters.bury(unit.scene().spawn(BOAR, unit.position())));
    Entity successor =
        ann.ask(
            unit ->
                unit.scene().entitiesWith(HEALTH).stream()
                    .filter(each -> each.name().equals("Boar"))
                    .findAny()
                    .orElseThrow());
    C2M_Attack blow = C2M_Attack.newBuilder().setEntityId(successor.id().value()).build();

    world.advance(Monsters.RESPAWN.minusSeconds(1));

    assertThat(ann.get(HEALTH).getCurrent()).isEqualTo(120);
    assertThatThrownBy(() -> ann.request(blow, M2C_Attack.class))
        .hasMessageContaining("there is no such monster");
    world.advance(ofSeconds(2));
    ann.request(blow, M2C_Attack.class);
  }

  @Test
  void tradingGivesNoImmunity() {
    TestPlayer ann = world.enter("Ann");
    Entity boar = ann.ask(unit -> unit.scene().spawn(BOAR, unit.position()));
    world.advanceUntil(() -> ann.get(HEALTH).getCurrent() < 120, ofSeconds(3));
    world.advance(ofSeconds(1));
    int before = ann.get(HEALTH).getCurrent();
    // Its next bite is due at once, and it thinks while the exchange holds its prey.
    ann.run(_ -> boar.remove(Monsters.BITE.component()));

    ann.askWaiting(unit -> unit.characters().change("trade", ann.id(), _ -> Monsters.hunt(boar)));

    assertThat(ann.get(HEALTH).getCurrent()).isLessThan(before);
    assertThat(ann.ask(_ -> boar.get(Monsters.HUNT)).getCalmUntil()).isZero();
  }

  @Test
  void aLevel0PlayerIsNeverAttacked() {
    TestPlayer old = world.enterAtLevel0("old");
    old.run(unit -> unit.scene().spawn(BOAR, unit.position()));

    world.advance(ofSeconds(5));

    assertThat(old.get(HEALTH).getCurrent()).isEqualTo(120);
  }

  @Test
  void aLoginAtAnotherLevelTakesTheImmunityAway() {
    TestPlayer old = world.enterAtLevel0("old");
    old.run(unit -> unit.scene().spawn(BOAR, unit.position()));
    world.advance(ofSeconds(1));

    TestPlayer again = world.enter("old");

    world.advanceUntil(() -> again.get(HEALTH).getCurrent() < 120, ofSeconds(5));
  }

  private static long boarsSeenBy(TestPlayer player) {
    return player.session().entities().stream()
        .filter(entity -> entity.name().equals("Boar"))
        .count();
  }
}
