package dev.shardway.testkit;

import static dev.shardway.testkit.Scripts.GOLD;
import static dev.shardway.testkit.Scripts.TITLE;
import static dev.shardway.testkit.Scripts.note;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.StringValue;
import dev.shardway.client.Position;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.Point;
import dev.shardway.game.Scene;
import dev.shardway.game.Unit;
import dev.shardway.internal.probe.Note;
import dev.shardway.proto.M2C_Correction;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.SteerEvent;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A map of 4 by 4 regions, of which four meet at the origin. */
class RegionsApiTest {
  private static final int BOAR = 3;
  private static final Point SOUTH_WEST = new Point(-10, 0, -10);
  private static final Point SOUTH_EAST = new Point(10, 0, -10);
  private static final Point NORTH_EAST = new Point(10, 0, 10);

  private final Scripts scripts = new Scripts();
  private final List<String> events = new CopyOnWriteArrayList<>();
  private final List<Scene> open = new CopyOnWriteArrayList<>();

  @RegisterExtension
  final TestWorld world =
      TestWorld.of(scripts, this::install)
          .settings(
              """
              maps: [{name: plain, navmesh: src/test/resources/plain.obj, spawn: [-10, 0, -10], region: 80}]
              world: {close-empty-after: 2s}
              """);

  private void install(Game game) {
    game.onEntityMessage(Note.class, (_, note) -> events.add("told " + note.getText()));
    game.units()
        .onMessage(Note.class, (_, note) -> events.add("scheduled " + note.getText()))
        .every(ofSeconds(6), unit -> events.add("timer of " + unit.name()));
    game.on(Events.EnteredScene.class, event -> events.add("entered " + event.unit().name()));
    game.on(Events.LeftScene.class, event -> events.add("left " + event.unit().name()));
    game.on(Events.Arrived.class, event -> events.add("arrived " + event.entity().name()));
    game.on(Events.SceneOpened.class, event -> open.add(event.scene()));
    game.on(Events.SceneClosing.class, event -> open.remove(event.scene()));
  }

  @Test
  void aWalkThroughTheCornerGoesUnnoticedAndTakesEverythingAlong() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    TestPlayer bob = enterAt("Bob", SOUTH_EAST);
    TestPlayer cy = enterAt("Cy", new Point(-10, 0, 10));
    List<TestPlayer> all = List.of(ann, bob, cy);
    List.of(bob, cy).forEach(friend -> friend.run(unit -> unit.see("party")));
    EntityId id = ann.ask(Unit::id);
    ann.run(
        unit -> {
          unit.showTo("party");
          unit.setSpeed(8);
          unit.set(TITLE, StringValue.of("Dame"));
          Scripts.pay(unit, 7);
          unit.schedule(ofSeconds(4), note("a"));
          unit.tell(ofMillis(4100), note("b"));
        });
    world.tick();
    var shown = all.stream().flatMap(each -> each.session().entities().stream()).toList();
    events.clear();

    ann.run(unit -> unit.walkTo(NORTH_EAST));
    world.advance(ofSeconds(6));

    assertThat(shown).hasSize(9).allMatch(each -> each.isInView());
    assertThat(events)
        .containsSubsequence("arrived Ann", "scheduled a", "told b")
        .containsOnlyOnce("timer of Ann", "arrived Ann")
        .noneMatch(each -> each.startsWith("entered") || each.startsWith("left"));
    ann.run(
        unit -> {
          assertThat(unit.scene().contains(NORTH_EAST)).isTrue();
          assertThat(unit.position().distance(NORTH_EAST)).isLessThan(0.3f);
          assertThat(List.of(unit.id(), unit.speed(), unit.get(GOLD).getValue()))
              .containsExactly(id, 8f, 7L);
          assertThat(unit.layers()).containsExactly("party");
        });
    assertThat(ann.received(M2C_Correction.class)).isEmpty();
    assertThat(ann.received(M2C_EnterScene.class))
        .hasSize(2)
        .map(M2C_EnterScene::getStamp)
        .containsOnly(ann.received(M2C_EnterScene.class).getFirst().getStamp());
    assertThat(ann.session().scene().orElseThrow().getRegionSize()).isEqualTo(80);
    assertThat(
            ann.session()
                .self()
                .orElseThrow()
                .component("gold", com.google.protobuf.Int64Value.parser()))
        .isPresent();
    assertThat(world.enterAtLevel2("Foe").session().entity(id.value())).isEmpty();
  }

  @Test
  void olderLevelsCrossWithAFreshView() {
    TestPlayer stock = world.enterAtLevel0("stock");
    TestPlayer old = world.enter("Old");
    world.enterAtLevel2("Stays");

    List.of(stock, old).forEach(each -> each.run(unit -> unit.walkTo(SOUTH_EAST)));
    world.advance(ofSeconds(5));

    for (TestPlayer each : List.of(stock, old)) {
      assertThat(each.<Boolean>ask(unit -> unit.scene().contains(SOUTH_EAST))).isTrue();
      assertThat(each.session().entities()).hasSize(3);
    }
    assertThat(old.session().scene().orElseThrow().getRegionSize()).isZero();
  }

  @Test
  void aGhostIsReadAndToldButNotChanged() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    TestPlayer bob = enterAt("Bob", SOUTH_EAST);
    bob.run(unit -> unit.set(TITLE, StringValue.of("Sir")));
    world.tick();
    EntityId id = bob.ask(Unit::id);

    ann.run(
        unit -> {
          Entity ghost = unit.scene().entity(id).orElseThrow();
          assertThat(ghost).matches(Entity::isGhost).isNotInstanceOf(Unit.class);
          assertThat(ghost.character()).contains(bob.id());
          assertThat(ghost.get(TITLE).getValue()).isEqualTo("Sir");
          assertThat(ghost.get(Entity.DETAILS).getLevel()).isOne();
          assertThat(unit.scene().within(SOUTH_EAST, 1)).containsExactly(ghost);
          assertThat(unit.scene().entitiesWith(TITLE)).isEmpty();
          List<Consumer<Entity>> misuses =
              List.of(
                  each -> each.get(GOLD),
                  each -> each.remove(TITLE),
                  each -> each.walkTo(SOUTH_WEST),
                  each -> each.setSpeed(0),
                  each -> each.broadcast(note("x")),
                  each -> each.tell(ofSeconds(1), note("x")),
                  unit.scene()::remove);
          misuses.forEach(
              misuse ->
                  assertThatThrownBy(() -> misuse.accept(ghost))
                      .hasMessageContaining("is a ghost"));
          ghost.tell(note("hello"));
        });
    world.tick();

    assertThat(events).containsOnlyOnce("told hello");
  }

  @Test
  void nothingToldOrBroadcastIsLostRepeatedOrReorderedByCrossings() {
    TestPlayer pacer = enterAt("Pacer", new Point(-7, 0, -10));
    List<TestPlayer> speakers =
        List.of(
            world.enterAtLevel2("West"), enterAt("East", SOUTH_EAST), enterAt("North", NORTH_EAST));
    EntityId id = pacer.ask(Unit::id);
    pacer.run(unit -> unit.setSpeed(30));
    int rounds = 40;
    for (int i = 0; i < rounds; i++) {
      int round = i;
      if (round % 10 == 0) {
        pacer.run(unit -> unit.walkTo(new Point(round % 20 == 0 ? 7 : -7, 0, -10)));
      }
      for (TestPlayer speaker : speakers) {
        // After the next tick, so that it meets the crossings that this begins.
        speaker.run(
            unit ->
                unit.after(
                    unit.scene().tickLength(),
                    () -> {
                      Note said = note(unit.name() + round);
                      unit.broadcast(said);
                      unit.scene().entity(id).orElseThrow().tell(said);
                    }));
      }
      world.tick();
    }
    world.advance(ofSeconds(1));

    assertThat(pacer.received(M2C_EnterScene.class)).hasSize(5);
    for (String name : List.of("West", "East", "North")) {
      List<String> said = IntStream.range(0, rounds).mapToObj(round -> name + round).toList();
      assertThat(pacer.received(Note.class))
          .map(Note::getText)
          .filteredOn(text -> text.startsWith(name))
          .isEqualTo(said);
      assertThat(events)
          .filteredOn(each -> each.startsWith("told " + name))
          .map(each -> each.substring(5))
          .isEqualTo(said);
    }
  }

  @Test
  void whatAGhostIsToldFollowsItsPlayerToAnotherSceneInOrder() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    TestPlayer bob = enterAt("Bob", SOUTH_EAST);
    Consumer<Unit> toRaid = unit -> unit.later(() -> unit.enterInstance(1, "raid"));
    // Opened beforehand, since regions send their news at once when any scene opens.
    world.enterAtLevel2("Cy").run(toRaid);
    world.tick();
    EntityId id = bob.ask(Unit::id);
    Entity ghost = ann.ask(unit -> unit.scene().entity(id).orElseThrow());
    // The ghost stays until the next tick, which comes before the first is tried again.
    world.advance(ofMillis(40));
    bob.run(toRaid);
    assertThat(bob.<String>ask(unit -> unit.scene().address().instance())).isEqualTo("raid");

    ann.run(_ -> ghost.tell(note("1")));
    ann.run(_ -> ghost.tell(note("2")));
    assertThat(ann.<Boolean>ask(_ -> ghost.isPresent())).isTrue();
    world.advance(ofMillis(10));
    assertThat(ann.<Boolean>ask(_ -> ghost.isPresent())).isFalse();
    ann.run(_ -> ghost.tell(note("3")));
    world.tick();

    assertThat(events)
        .filteredOn(each -> each.startsWith("told"))
        .containsExactly("told 1", "told 2", "told 3");
  }

  @Test
  void aMonsterIsKnockedOverTheBorderAndStopsAtTheNeighboursDoor() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    TestPlayer bob = enterAt("Bob", new Point(10, 0, -20));
    bob.run(unit -> unit.scene().block(new Point(15, 0, -14), new Point(16, 2, -6)));
    Entity boar = ann.ask(unit -> unit.scene().spawn(BOAR, new Point(-2, 0, -10)));
    world.advance(ofMillis(200));
    var shown = List.of(MovementApiTest.seen(ann, boar), MovementApiTest.seen(bob, boar));

    ann.run(_ -> boar.slide(new Point(28, 0, -10), ofSeconds(1)));
    world.advance(ofSeconds(2));

    assertThat(shown).allMatch(each -> each.isInView());
    assertThat(ann.<Boolean>ask(_ -> boar.isPresent())).isFalse();
    Entity there = bob.ask(unit -> unit.scene().entity(boar.id()).orElseThrow());
    assertThat(there.isGhost()).isFalse();
    assertThat(bob.ask(_ -> there.position()).x()).isBetween(14f, 15f);
  }

  @Test
  void aPlayerWhoseHandlerWaitsIsKeptWithinACellOfTheBorder() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    ann.run(
        unit -> {
          unit.setSpeed(20);
          unit.walkTo(new Point(60, 0, -10));
          unit.later(() -> unit.sleep(ofSeconds(4)));
        });

    world.advance(ofSeconds(3));
    assertThat(ann.ask(Unit::position).x()).isBetween(18f, 20f);
    assertThat(ann.<Boolean>ask(unit -> unit.scene().contains(SOUTH_WEST))).isTrue();

    world.advance(ofSeconds(2));
    assertThat(ann.<Boolean>ask(unit -> unit.scene().contains(SOUTH_EAST))).isTrue();
    assertThat(events).containsOnlyOnce("arrived Ann");
  }

  @Test
  void regionsOpenWhereAPlayerCouldSeeAndCloseBehindIt() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    world.tick();
    assertThat(open).hasSize(4);
    List<Scene> first = new ArrayList<>(open);

    Point corner = new Point(150, 0, 150);
    ann.run(unit -> unit.put(corner));
    world.advance(ofSeconds(5));

    assertThat(ann.<Boolean>ask(unit -> unit.scene().contains(corner))).isTrue();
    assertThat(open)
        .as("no ground lies beyond the corner")
        .hasSize(1)
        .doesNotContainAnyElementsOf(first);
    assertThat(ann.session().lines().join()).map(line -> line.getPlayers()).containsExactly(1);

    ann.leave();
    TestPlayer back = world.enterAtLevel2("Ann");
    assertThat(back.received(M2C_EnterScene.class)).as("no crossing after the login").hasSize(1);
    assertThat(back.ask(Unit::position).distance(corner)).isLessThan(0.5f);
  }

  @Test
  void aRegionThatClosesSendsAMonsterHomeThoughThatIsJustOverTheBorder() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    Point home = new Point(-1, 0, -10);
    Entity boar = ann.ask(unit -> unit.scene().spawn(BOAR, home));
    ann.run(_ -> boar.put(SOUTH_EAST));
    world.advanceUntil(() -> !ann.ask(_ -> boar.isPresent()), ofSeconds(2));

    ann.run(unit -> unit.put(new Point(-70, 0, -70)));
    world.advanceUntil(
        () -> open.stream().noneMatch(scene -> scene.contains(SOUTH_EAST)), ofSeconds(10));
    world.advance(ofMillis(200));

    assertThat(ann.<List<Entity>>ask(unit -> unit.scene().within(home, 1)))
        .singleElement()
        .matches(back -> back.id().equals(boar.id()) && !back.isGhost());
  }

  @Test
  void crossingsWaitForACommonBeatUnlessTheyAreFarPastTheBorder() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    enterAt("Bob", SOUTH_EAST);
    List<Entity> near = new ArrayList<>();
    List<Long> waiting = new ArrayList<>();

    for (int tick = 0; tick < 10; tick++) {
      near.add(ann.ask(unit -> unit.scene().spawn(BOAR, new Point(5, 0, -10))));
      Entity far = ann.ask(unit -> unit.scene().spawn(BOAR, new Point(7, 0, -10)));
      world.tick();
      assertThat(ann.<Boolean>ask(_ -> far.isPresent())).isFalse();
      waiting.add(ann.ask(_ -> near.stream().filter(Entity::isPresent).count()));
    }

    assertThat(waiting).contains(5L).allMatch(count -> count <= 5);
  }

  @Test
  void aMonsterWandersThoughItIsSeenOnlyFromTheNextRegion() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    Point home = new Point(25, 0, -10);
    ann.run(unit -> unit.put(new Point(-50, 0, -10)));
    world.tick();
    Entity boar = ann.ask(unit -> unit.scene().spawn(BOAR, home));
    ann.run(_ -> boar.wander(5));
    world.advance(ofSeconds(8));
    Function<Unit, Point> place = unit -> unit.scene().entity(boar.id()).orElseThrow().position();
    assertThat(ann.ask(place).distance(home)).as("asleep while unseen").isLessThan(0.3f);

    ann.run(unit -> unit.put(SOUTH_WEST));

    world.advanceUntil(() -> ann.ask(place).distance(home) > 0.5f, ofSeconds(30));
  }

  @Test
  void aSpeedThatWasJustLoweredIsStillAllowedForPastTheBorder() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    world.advance(ofSeconds(1));
    Point deep = new Point(12, 0, -10);
    ann.run(
        unit -> {
          unit.put(deep);
          unit.setSpeed(0);
        });
    world.advanceUntil(() -> ann.ask(unit -> unit.scene().contains(deep)), ofMillis(150));

    ann.session().steer(new Position(12.4f, 0, -10), 90, 5, SteerEvent.FORWARD);
    world.advance(ofSeconds(1));
    assertThat(ann.received(M2C_Correction.class)).as("only that of being put").hasSize(1);

    ann.session().steer(new Position(15, 0, -10), 90, 5, SteerEvent.FORWARD);
    world.advance(ofMillis(200));
    assertThat(ann.received(M2C_Correction.class)).hasSize(2);
  }

  @Test
  void whatIsDueLaterIsLimitedAndAllOfItCrosses() {
    TestPlayer ann = world.enterAtLevel2("Ann");
    ann.run(
        unit -> {
          Entity boar = unit.scene().spawn(BOAR, SOUTH_WEST);
          assertThatThrownBy(() -> boar.tell(ofSeconds(1), note("x".repeat(1 << 20))))
              .hasMessageContaining("1 MiB");
          assertThatThrownBy(() -> boar.tell(ofSeconds(1), M2C_Correction.getDefaultInstance()))
              .hasMessageContaining("has no handler");
          boar.tell(ChronoUnit.FOREVER.getDuration(), note("never"));
          boar.tell(ofSeconds(-1), note("0"));
          IntStream.range(1, 255).forEach(i -> boar.tell(ofSeconds(1), note("" + i)));
          assertThatThrownBy(() -> boar.tell(ofSeconds(1), note("too many")))
              .hasMessageStartingWith("256 messages");
          boar.put(SOUTH_EAST);

          Entity doomed = unit.scene().spawn(BOAR, SOUTH_WEST);
          doomed.tell(ofMillis(1), note("dead"));
          unit.scene().remove(doomed);
        });

    world.advance(ofSeconds(2));

    assertThat(events)
        .filteredOn(each -> each.startsWith("told"))
        .isEqualTo(IntStream.range(0, 255).mapToObj(i -> "told " + i).toList());
  }

  private TestPlayer enterAt(String name, Point at) {
    TestPlayer player = world.enterAtLevel2(name);
    player.run(unit -> unit.put(at));
    world.advanceUntil(() -> player.ask(unit -> unit.scene().contains(at)), ofSeconds(2));
    world.advance(ofMillis(100));
    return player;
  }
}
