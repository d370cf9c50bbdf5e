package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.InProcessCluster.await;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Point;
import dev.shardway.game.Scene;
import dev.shardway.game.Service;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.control.Control;
import dev.shardway.internal.directory.Directory;
import dev.shardway.internal.map.MapServer;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.proto.Map_ListScenes;
import dev.shardway.internal.proto.Map_Scenes;
import dev.shardway.internal.proto.Process_Order;
import dev.shardway.internal.proto.Process_Report;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.tally.NextNumber;
import dev.shardway.internal.tally.Shown;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.SceneInfo;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drains and transfers between real Maps, with a game that has state to lose. */
class SceneMoveTest {
  private static final String SETTINGS = "world: {close-empty-after: 10m}";
  private static final int BOAR = 3;
  private static final int DUNGEON = 2;
  private static final int DUNGEON_ENTRANCE = 200;
  private static final Component<Int64Value> WOUNDS =
      Component.of("wounds", Int64Value.getDefaultInstance());
  private static final Component<Int64Value> CHEST =
      Component.of("chest", Int64Value.getDefaultInstance()).saved();
  private static final Service ALARM = Service.keyed("alarm");

  private final List<String> events = new CopyOnWriteArrayList<>();
  private final List<Witness> players = new ArrayList<>();
  private InProcessCluster cluster;

  @BeforeEach
  void prepare(@TempDir Path folder) {
    cluster = new InProcessCluster(folder, SETTINGS);
  }

  @AfterEach
  void stop() {
    players.forEach(Witness::close);
    cluster.abandon();
  }

  @Test
  void aSceneMovesWithItsMonstersComponentsScheduleIdsAndClock() {
    start(this::install, Game::moveScenesWhole);
    Witness ann = enterDungeon();
    Witness bob = enterDungeon();
    int boar =
        with(
            "map-1",
            ann,
            unit -> {
              Entity spawned = unit.scene().spawn(BOAR, unit.position());
              spawned.set(WOUNDS, Int64Value.of(7));
              spawned.wander(3);
              unit.scene().set(WOUNDS, Int64Value.of(8));
              unit.set(WOUNDS, Int64Value.of(9));
              unit.scene().schedule(Duration.ofHours(1), Tally.number(1));
              return spawned.id().value();
            });
    Map<Integer, String> before = with("map-1", ann, SceneMoveTest::census);
    cluster.start("map-2");
    events.clear();
    // Due soon, and so either here or there, but once.
    Instant scheduled = with("map-1", ann, unit -> schedule(unit.scene(), ofMillis(1500), 2));

    cluster.stop("map-1");

    assertThat(with("map-2", ann, SceneMoveTest::census)).isEqualTo(before);
    assertThat(this.<String>with("map-2", ann, unit -> describe(unit, boar)))
        .isEqualTo("7 8 9 3.0");
    assertThat(this.<Instant>with("map-2", ann, Unit::now)).isAfter(scheduled);
    await(() -> !events.isEmpty());
    assertThat(events).as("the game notices no move").containsExactly("scene got 2");
    assertThat(ann.count() + bob.count()).isEqualTo(2);
    await(() -> sees(ann, bob) && sees(bob, ann));
    assertThat(players).allMatch(player -> player.lostStreams.get() == 0);
    assertThat(cluster.node("realm-1").claims().holders().values())
        .hasSize(2)
        .allMatch(scene -> cluster.idOf(new InstanceId(scene).incarnation()).equals("map-2"));
  }

  @Test
  void aCrowdThatIsLargeEnoughForAWarmUpMovesAndSharesNoComponents() {
    start(this::install, Game::moveScenesWhole);
    List<Witness> crowd = Stream.generate(this::enter).limit(50).toList();
    cluster.start("map-2");

    drain("map-1").join();

    with("map-2", crowd.getFirst(), unit -> unit.update(CHEST, _ -> Int64Value.of(1)));
    assertThat(
            this.<Integer>with(
                "map-2", crowd.getLast(), unit -> unit.scene().entitiesWith(CHEST).size()))
        .isEqualTo(1);
    assertThat(crowd).allMatch(player -> player.count() == 1 && player.lostStreams.get() == 0);
    assertThat(cluster.count("a Map did not warm up for a drain")).isZero();
  }

  @Test
  void aDrainStaysADrainThoughTheOtherMapDiesDuringTheWarmUp() {
    start(this::install, Game::moveScenesWhole);
    List<Witness> crowd = Stream.generate(this::enter).limit(50).toList();
    cluster.start("map-2");
    CompletableFuture<Boolean> goesOn = new CompletableFuture<>();
    cluster.node("map-2").loops().forEach(loop -> loop.execute(goesOn::join));

    CompletableFuture<Void> drained = drain("map-1");
    try {
      await(() -> !cluster.node("map-2").isAnotherReady());
      cluster.node("map-2").beginStopping();
      await(() -> !cluster.node("map-1").isAnotherReady());
    } finally {
      goesOn.complete(true);
    }
    cluster.crash("map-2");

    await(() -> delays() > 0 || drained.isDone());
    assertThat(crowd).allMatch(player -> has("map-1", player));
    cluster.start("map-3");
    drained.join();
    assertThat(crowd).allMatch(player -> has("map-3", player) && player.lostStreams.get() == 0);
  }

  @Test
  void mapsThatStopTogetherReportNoDelayedMove() {
    cluster.processKeys("threads: 1");
    start(this::install, Game::moveScenesWhole);
    CompletableFuture<Boolean> handlerEnds = new CompletableFuture<>();
    Scene scene = with("map-1", enter(), Unit::scene);
    with(
        "map-1",
        players.getFirst(),
        _ -> {
          scene.later(() -> scene.await(handlerEnds));
          return true;
        });
    cluster.start("map-2");
    Incidents incidents = cluster.node("map-1").incidents();
    InstanceId receiver = cluster.node("map-2").loops().getFirst().id();
    Map_ListScenes list = Map_ListScenes.getDefaultInstance();

    var stopped =
        CompletableFuture.runAsync(cluster.server("map-1")::close, Thread::startVirtualThread);
    await(() -> cluster.call(receiver, list, Map_Scenes.class).orThrow().getScenesCount() > 0);
    cluster.node("map-2").beginStopping();
    await(() -> events.contains("closing 1"));
    handlerEnds.complete(true);
    stopped.join();

    assertThat(incidents.total("a scene could not move yet")).isZero();
  }

  @Test
  void obstaclesMoveWithTheirSceneAndAreFoundAgainByName() {
    start(this::install, Game::moveScenesWhole);
    Witness ann = enterDungeon();
    Point hall = new Point(-10, 0, -10);
    Point crypt = new Point(-35, -3, -10);
    with(
        "map-1",
        ann,
        unit -> unit.scene().block("door", new Point(-20, 0, -13), new Point(-20, 3, -7)));
    String spell =
        with(
            "map-1",
            ann,
            unit -> unit.scene().block(new Point(-25, -2, -13), new Point(-25, 2, -7)).name());

    cluster.start("map-2").stop("map-1");

    for (String name : List.of("door", spell)) {
      assertThat(this.<Boolean>with("map-2", ann, unit -> unit.scene().path(hall, crypt).isEmpty()))
          .isTrue();
      with(
          "map-2",
          ann,
          unit -> {
            unit.scene().obstacle(name).orElseThrow().remove();
            return true;
          });
    }
    assertThat(this.<Boolean>with("map-2", ann, unit -> unit.scene().hasLineOfSight(hall, crypt)))
        .isTrue();
  }

  @Test
  void withoutTheGamesWordASceneOpensAfresh() {
    start(this::install);
    Witness ann = enterDungeon();
    with("map-1", ann, unit -> unit.scene().update(WOUNDS, _ -> Int64Value.of(8)));
    cluster.start("map-2");
    events.clear();

    cluster.stop("map-1");

    assertThat(this.<Boolean>with("map-2", ann, unit -> unit.scene().has(WOUNDS))).isFalse();
    assertThat(events).contains("closing 2", "opened 2", "left", "entered");
  }

  @Test
  void aUnitWhoseHandlerWaitsHoldsNobodyUpAndFollowsUnderItsId() {
    start(this::install, Game::moveScenesWhole);
    Witness ann = enterDungeon();
    Witness slow = enterDungeon();
    CompletableFuture<Boolean> answer = new CompletableFuture<>();
    EntityId id =
        with(
            "map-1",
            slow,
            unit -> {
              unit.later(
                  () -> {
                    unit.await(answer);
                    assertThatThrownBy(() -> unit.scene().schedule(ofMillis(1), Tally.number(1)))
                        .hasMessageContaining("has moved");
                    unit.set(WOUNDS, Int64Value.of(5));
                  });
              return unit.id();
            });
    cluster.start("map-2");

    CompletableFuture<Void> drained = drain("map-1");
    await(() -> has("map-2", ann));
    assertThat(ann.raise()).isEqualTo(2);
    assertThat(has("map-1", slow)).isTrue();
    answer.complete(true);
    drained.join();

    assertThat(
            this.<String>with("map-2", slow, unit -> unit.id() + " " + unit.get(WOUNDS).getValue()))
        .isEqualTo(id + " 5");
    await(() -> sees(ann, slow));
    assertThat(slow.lostStreams).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDrainWaitsForASlowReceiverWhileThePlayersPlayOn(boolean isWhole) {
    start(this::install, isWhole ? Game::moveScenesWhole : _ -> {});
    List<Witness> crowd = Stream.generate(this::enter).limit(3).toList();
    cluster.start("map-2");
    CompletableFuture<Boolean> receiverGoesOn = new CompletableFuture<>();
    cluster.node("map-2").loops().forEach(loop -> loop.execute(receiverGoesOn::join));

    CompletableFuture<Void> drained = drain("map-1");
    try {
      await(() -> delays() > 0);
      crowd.forEach(Witness::walk);
      assertThat(drained).isNotDone();
    } finally {
      receiverGoesOn.complete(true);
    }
    drained.join();

    for (Witness player : crowd) {
      assertThat(has("map-2", player)).isTrue();
      assertThat(player.raise()).isEqualTo(2);
      assertThat(player.lostStreams).hasValue(0);
    }
  }

  @Test
  void nothingIsCommittedToAMapThatCannotReadIt() {
    Component<Int64Value> newer = CHEST.version(2, chest -> chest);
    start(
        game -> {
          game.add(newer);
          game.moveScenesWhole();
        });
    Witness ann = enter();
    with("map-1", ann, unit -> unit.update(newer, _ -> Int64Value.of(1)));
    cluster.modules(game -> game.add(CHEST)).start("map-2");
    long epoch = cluster.stored(ann.id).document().epoch();

    assertThat(Witness.outcomeOf(ann.session.transfer(1)))
        .isEqualTo(ErrorCode.STORED_BY_NEWER_BUILD_VALUE);
    CompletableFuture<Void> drained = drain("map-1");
    await(() -> delays() > 0);

    assertThat(ann.raise()).isEqualTo(2);
    assertThat(cluster.stored(ann.id).document().epoch()).isEqualTo(epoch);
    cluster.modules(game -> game.add(newer)).start("map-3");
    drained.join();
    assertThat(has("map-3", ann)).isTrue();
    assertThat(ann.lostStreams).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDrainWaitsForAMapThatKnowsWhatIsScheduledUntilItIsForced(boolean isForAMonster) {
    start(
        this::install,
        Game::moveScenesWhole,
        game -> game.onEntityMessage(NextNumber.class, (_, _) -> {}));
    Witness ann = enter();
    with(
        "map-1",
        ann,
        unit -> {
          if (isForAMonster) {
            unit.scene().spawn(BOAR, unit.position()).tell(Duration.ofHours(1), Tally.number(1));
          } else {
            unit.scene().schedule(Duration.ofHours(1), Tally.number(1));
          }
          return true;
        });
    cluster.modules().start("map-2");
    Control.open(cluster.server("map-1"), "map-1", () -> {});

    await(() -> !isDrained(false) && delays() > 0);
    cluster.stop("map-2");
    assertThat(ann.raise()).isEqualTo(2);

    await(() -> isDrained(true));
    assertThat(cluster.stored(ann.id).document().owner()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSavedSceneAndAServicesScheduleSurviveAMoveAndAStop(boolean wasAlwaysSaved) {
    GameModule saving = game -> game.scenesOf(DUNGEON).saved();
    start(this::install, wasAlwaysSaved ? saving : Game::moveScenesWhole);
    Witness ann = enterDungeon();
    cluster.modules(this::install, saving).start("map-2");
    with("map-1", ann, unit -> unit.scene().update(CHEST, _ -> Int64Value.of(40)));
    cluster.stop("map-1");
    with(
        "map-2",
        ann,
        unit -> {
          unit.tell(ALARM.at("a"), Tally.number(3));
          return unit.scene().update(CHEST, chest -> Int64Value.of(chest.getValue() + 2));
        });
    await(() -> events.contains("service got 3"));
    await(
        () ->
            cluster
                .node("realm-1")
                .store()
                .read(SceneKey.instance(DUNGEON, "raid").stored())
                .join()
                .isPresent());

    cluster.stop("map-2");
    assertThat(
            cluster
                .node("realm-1")
                .store()
                .read(Directory.keyOf(new Address.OfService("alarm", "a")))
                .join())
        .hasValueSatisfying(stored -> assertThat(stored.body().getArray("scheduled")).hasSize(1));
    cluster.start("map-3");
    assertThat(ann.count()).isOne();
    toDungeon("map-3", ann);

    assertThat(this.<Long>with("map-3", ann, unit -> unit.scene().get(CHEST).getValue()))
        .isEqualTo(42);
  }

  @Test
  void aStopWritesOnlyTheServicesThatHaveChanged() {
    start(this::install);
    Witness ann = enter();
    for (String key : List.of("saved", "changed")) {
      with("map-1", ann, unit -> tell(unit, ALARM.at(key)));
    }
    await(() -> Collections.frequency(events, "service saved") == 2);
    with("map-1", ann, unit -> schedule(unit, ALARM.at("changed")));
    await(() -> events.contains("service got 3"));
    ann.session.leaveGame().join();
    List<Long> before = List.of(revisionOf("saved"), revisionOf("changed"));

    cluster.stop("map-1");

    assertThat(revisionOf("saved")).isEqualTo(before.getFirst());
    assertThat(revisionOf("changed")).isGreaterThan(before.getLast());
    cluster.start("map-2");
    ann.session.enterGame(ann.id).join();
    with("map-2", ann, unit -> tell(unit, ALARM.at("saved")));
    await(() -> Collections.frequency(events, "service saved") == 3);
  }

  @Test
  void aSceneThatIsSlowToOpenHoldsUpNoOther() {
    CompletableFuture<Boolean> begun = new CompletableFuture<>();
    CompletableFuture<Boolean> mayOpen = new CompletableFuture<>();
    cluster.processKeys("threads: 1");
    start(
        game ->
            game.on(
                Events.SceneOpened.class,
                event -> {
                  if (event.scene().address().map() == DUNGEON) {
                    begun.complete(true);
                    mayOpen.join();
                  }
                }));
    Witness ann = enter();
    Witness bob = enter();

    ann.session.transfer(1);
    try {
      begun.join();
      bob.transfer(2);
      assertThat(bob.raise()).isEqualTo(2);
    } finally {
      mayOpen.complete(true);
    }
  }

  private void install(Game game) {
    game.add(WOUNDS, CHEST);
    game.scenes()
        .onMessage(NextNumber.class, (_, next) -> events.add("scene got " + next.getValue()));
    game.host(ALARM)
        .onMessage(
            NextNumber.class,
            (alarm, next) -> {
              alarm.schedule(Duration.ofHours(1), next);
              events.add("service got " + next.getValue());
            })
        .onWaitingMessage(
            Shown.class,
            (alarm, _) -> {
              alarm.set(CHEST, Int64Value.of(1));
              alarm.save();
              events.add("service saved");
            });
    game.on(
        Events.SceneOpened.class, event -> events.add("opened " + event.scene().address().map()));
    game.on(
        Events.SceneClosing.class, event -> events.add("closing " + event.scene().address().map()));
    game.on(Events.EnteredScene.class, _ -> events.add("entered"));
    game.on(Events.LeftScene.class, _ -> events.add("left"));
  }

  private void start(GameModule... modules) {
    cluster.modules(modules).start("map-1", "gate-1", "location-1", "realm-1");
  }

  private Witness enter() {
    players.add(new Witness(cluster.realm()));
    return players.getLast();
  }

  private Witness enterDungeon() {
    Witness player = enter();
    toDungeon("map-1", player);
    return player;
  }

  private void toDungeon(String map, Witness player) {
    with(
        map,
        player,
        unit -> {
          unit.later(() -> unit.enterInstance(DUNGEON_ENTRANCE, "raid"));
          return true;
        });
    await(() -> player.session.scene().map(SceneInfo::getMapId).orElse(0) == DUNGEON);
  }

  private CompletableFuture<Void> drain(String map) {
    return CompletableFuture.runAsync(cluster.server(map)::drain, Thread::startVirtualThread);
  }

  private boolean isDrained(boolean force) {
    var order = Process_Order.newBuilder().setAction(Process_Order.Action.DRAIN).setForce(force);
    return cluster
        .call(Control.of(cluster.node("map-1").incarnation()), order.build(), Process_Report.class)
        .orThrow()
        .getDrained();
  }

  private long delays() {
    return cluster.count("a scene could not move yet")
        + cluster.count("a player could not leave a closing scene yet");
  }

  private long revisionOf(String alarm) {
    Key key = Directory.keyOf(new Address.OfService("alarm", alarm));
    return cluster.node("realm-1").store().read(key).join().orElseThrow().revision();
  }

  private boolean has(String map, Witness player) {
    return ((MapServer) cluster.server(map)).has(new UnitId(player.id));
  }

  private <T> T with(String map, Witness player, Function<Unit, T> code) {
    return ((MapServer) cluster.server(map)).with(new UnitId(player.id), code).join();
  }

  private static boolean sees(Witness watcher, Witness seen) {
    return watcher.session.entities().stream().anyMatch(entity -> entity.characterId() == seen.id);
  }

  private static Map<Integer, String> census(Unit unit) {
    return unit.scene().within(unit.position(), 1_000).stream()
        .collect(
            Collectors.toMap(
                entity -> entity.id().value(), entity -> entity.name() + entity.home()));
  }

  private static String describe(Unit unit, int monster) {
    Entity boar = unit.scene().entity(new EntityId(monster)).orElseThrow();
    return "%d %d %d %s"
        .formatted(
            boar.get(WOUNDS).getValue(),
            unit.scene().get(WOUNDS).getValue(),
            unit.get(WOUNDS).getValue(),
            boar.wanderRadius());
  }

  private static Instant schedule(Scene scene, Duration delay, int number) {
    scene.schedule(delay, Tally.number(number));
    return scene.now();
  }

  private static boolean schedule(Unit unit, Address service) {
    unit.tell(service, Tally.number(3));
    return true;
  }

  private static boolean tell(Unit unit, Address service) {
    unit.tell(service, Shown.getDefaultInstance());
    return true;
  }
}
