package dev.shardway.sample;

import static dev.shardway.sample.Bags.BAG;
import static dev.shardway.sample.Combat.HEALTH;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Entity;
import dev.shardway.game.Events;
import dev.shardway.game.Point;
import dev.shardway.game.Scene;
import dev.shardway.game.Unit;
import dev.shardway.sample.proto.Blow;
import dev.shardway.sample.proto.C2M_AcceptTrade;
import dev.shardway.sample.proto.C2M_OfferTrade;
import dev.shardway.sample.proto.C2M_PickUp;
import dev.shardway.sample.proto.C2M_Say;
import dev.shardway.sample.proto.C2M_UseSkill;
import dev.shardway.sample.proto.Goods;
import dev.shardway.sample.proto.M2C_AcceptTrade;
import dev.shardway.sample.proto.M2C_Chat;
import dev.shardway.sample.proto.M2C_Loot;
import dev.shardway.sample.proto.M2C_OfferTrade;
import dev.shardway.sample.proto.M2C_PickUp;
import dev.shardway.sample.proto.M2C_Say;
import dev.shardway.sample.proto.M2C_UseSkill;
import dev.shardway.sample.proto.Skill;
import dev.shardway.testkit.TestPlayer;
import dev.shardway.testkit.TestWorld;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The town, with a border along each axis. Its square lies south-west of the corner. */
class BordersTest {
  private static final int BOAR = 3;
  private static final Point WEST = new Point(-6, 0, -10);
  private static final Point EAST = new Point(6, 0, -10);

  private final List<Entity> spawned = new CopyOnWriteArrayList<>();
  private final List<Scene> closed = new CopyOnWriteArrayList<>();

  @RegisterExtension
  final TestWorld world =
      TestWorld.of(
              new SampleGame(),
              game -> {
                game.on(Events.Spawned.class, event -> spawned.add(event.entity()));
                game.on(Events.SceneClosing.class, event -> closed.add(event.scene()));
              })
          .settings("world: {regions: {town: 80}}");

  @Test
  void aBoarChasesOverTheBorder() {
    TestPlayer ann = enterAt("Ann", EAST);
    TestPlayer bob = enterAt("Bob", new Point(-20, 0, -10));
    ann.run(unit -> unit.put(new Point(2, 0, -10)));
    Entity boar = bob.ask(unit -> unit.scene().spawn(BOAR, new Point(-4, 0, -10)));

    world.advanceUntil(() -> ann.get(HEALTH).getCurrent() < 120, ofSeconds(5));
    ann.run(unit -> unit.walkTo(new Point(10, 0, -10)));
    world.advance(ofSeconds(5));
    int health = ann.get(HEALTH).getCurrent();

    assertThat(ann.<Boolean>ask(unit -> unit.scene().entity(boar.id()).orElseThrow().isGhost()))
        .isFalse();
    world.advanceUntil(() -> ann.get(HEALTH).getCurrent() < health, ofSeconds(5));
  }

  @Test
  void twoWhoStrikeAtOnceFromTwoRegionsGetOneReward() {
    List<TestPlayer> both = List.of(enterAt("Ann", WEST), enterAt("Bob", EAST));
    both.getFirst().run(unit -> unit.put(new Point(-1, 0, -10)));
    both.getLast().run(unit -> unit.put(new Point(1, 0, -10)));
    Entity boar = both.getFirst().ask(unit -> unit.scene().spawn(BOAR, new Point(-0.1f, 0, -10)));
    both.getFirst()
        .run(_ -> boar.update(HEALTH, health -> health.toBuilder().setCurrent(1).build()));
    world.advance(ofMillis(100));

    // The first is from next door, and its region does not hear of the death before the second.
    both.reversed().forEach(each -> each.run(unit -> boarOf(unit, boar).tell(blowOf(unit))));
    both.getLast().run(unit -> boarOf(unit, boar).tell(blowOf(unit)));
    world.advance(ofMillis(200));

    assertThat(both).map(each -> each.received(M2C_Loot.class).size()).containsExactly(0, 1);
    assertThat(both).noneMatch(each -> each.session().entity(boar.id().value()).isPresent());
  }

  @Test
  void chatSkillsLootAndTradesReachOverTheBorder() {
    TestPlayer ann = enterAt("Ann", WEST);
    TestPlayer bob = enterAt("Bob", EAST);
    ann.run(unit -> unit.put(new Point(-1, 0, -10)));
    bob.run(unit -> unit.put(new Point(1, 0, -10)));
    ann.run(
        unit -> Drops.drop(unit, new Bags.ItemRow(1, "Potion", 1, 1), new Point(-0.5f, 0, -10)));
    ann.run(unit -> unit.scene().entitiesWith(Drops.DROPPED).getFirst().showTo());
    world.advance(ofMillis(100));
    int sack = ann.ask(unit -> unit.scene().entitiesWith(Drops.DROPPED).getFirst().id().value());

    ann.request(C2M_Say.newBuilder().setText("hello").build(), M2C_Say.class);
    int target = bob.ask(Unit::id).value();
    ann.request(
        C2M_UseSkill.newBuilder().setSkill(Skill.FROST).setTarget(target).build(),
        M2C_UseSkill.class);
    C2M_PickUp take = C2M_PickUp.newBuilder().setEntityId(sack).build();
    bob.request(take, M2C_PickUp.class);
    bob.request(take, M2C_PickUp.class);
    String offer =
        ann.request(
                C2M_OfferTrade.newBuilder()
                    .setName("Bob")
                    .setGive(Goods.newBuilder().setGold(30))
                    .build(),
                M2C_OfferTrade.class)
            .getOfferId();
    bob.request(C2M_AcceptTrade.newBuilder().setOfferId(offer).build(), M2C_AcceptTrade.class);
    world.advance(ofMillis(200));

    assertThat(bob.received(M2C_Chat.class)).map(M2C_Chat::getText).containsExactly("hello");
    assertThat(bob.<Float>ask(Unit::speed)).isEqualTo(2.5f);
    assertThat(bob.get(BAG).getItemsCount()).as("two potions, and the sack's once").isEqualTo(3);
    assertThat(bob.get(BAG).getGold()).isEqualTo(130);
  }

  @Test
  void aRegionThatOpensAgainDoesNotRespawnWhoLivesNextDoor() {
    TestPlayer ann = enterAt("Ann", WEST);
    assertThat(spawned).map(Entity::name).containsExactlyInAnyOrder("Guard", "Pedlar", "Pedlar");
    Entity guard =
        spawned.stream().filter(each -> each.name().equals("Guard")).findAny().orElseThrow();
    TestPlayer bob = enterAt("Bob", new Point(8, 0, 8));
    bob.run(_ -> guard.put(WEST));
    world.advance(ofMillis(300));
    spawned.clear();

    bob.run(unit -> unit.put(WEST));
    Scene northEast = bob.ask(Unit::scene);
    bob.run(_ -> northEast.after(ofSeconds(1), northEast::close));
    world.advanceUntil(() -> !spawned.isEmpty(), ofSeconds(60));
    world.advance(ofMillis(200));

    assertThat(closed).containsExactly(northEast);
    assertThat(spawned).map(Entity::name).containsExactly("Pedlar", "Pedlar");
    assertThat(ann.session().entities()).filteredOn(each -> each.name().equals("Guard")).hasSize(1);
  }

  @Test
  void aRegionThatOpensAgainDoesNotRespawnWhoHasDiedNextDoor() {
    TestPlayer ann = enterAt("Ann", WEST);
    Entity guard =
        spawned.stream().filter(each -> each.name().equals("Guard")).findAny().orElseThrow();
    TestPlayer bob = enterAt("Bob", new Point(8, 0, 8));
    Scene northEast = bob.ask(Unit::scene);
    bob.run(_ -> guard.put(WEST));
    world.advance(ofMillis(300));

    ann.run(unit -> Monsters.bury(boarOf(unit, guard)));
    bob.run(
        unit -> {
          unit.put(WEST);
          northEast.after(ofSeconds(1), northEast::close);
        });
    world.advance(Monsters.RESPAWN.plusSeconds(1));

    assertThat(closed).containsExactly(northEast);
    assertThat(ann.session().entities()).filteredOn(each -> each.name().equals("Guard")).hasSize(1);
  }

  private static Entity boarOf(Unit unit, Entity known) {
    return unit.scene().entity(known.id()).orElse(known);
  }

  private static Blow blowOf(Unit unit) {
    return Blow.newBuilder().setAttacker(unit.id().value()).build();
  }

  private TestPlayer enterAt(String name, Point at) {
    TestPlayer player = world.enterAtLevel2(name);
    player.run(unit -> unit.put(at));
    world.advanceUntil(() -> player.ask(unit -> unit.scene().contains(at)), ofSeconds(2));
    world.advance(ofMillis(100));
    return player;
  }
}
