package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.InProcessCluster.await;
import static dev.shardway.internal.launcher.RegionWorld.NORTH_EAST;
import static dev.shardway.internal.launcher.RegionWorld.NORTH_WEST;
import static dev.shardway.internal.launcher.RegionWorld.PASTURE;
import static dev.shardway.internal.launcher.RegionWorld.PLAIN;
import static dev.shardway.internal.launcher.RegionWorld.SOUTH_EAST;
import static dev.shardway.internal.launcher.RegionWorld.SOUTH_WEST;
import static dev.shardway.internal.launcher.RegionWorld.VAULT;
import static dev.shardway.internal.launcher.RegionWorld.region;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Int64Value;
import dev.shardway.client.Client;
import dev.shardway.client.Position;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.Point;
import dev.shardway.game.Scene;
import dev.shardway.game.Unit;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.edition.GameLoader;
import dev.shardway.internal.proxy.Proxy;
import dev.shardway.internal.records.Region;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.internal.tally.NextNumber;
import dev.shardway.internal.tally.Shown;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.M2C_Slide;
import dev.shardway.sample.SampleGame;
import dev.shardway.sample.proto.C2M_Attack;
import dev.shardway.sample.proto.M2C_Attack;
import dev.shardway.sample.proto.M2C_Hit;
import dev.shardway.sample.proto.M2C_Loot;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Regions on two Maps, with the sample game. Balancing takes seconds, so it goes on behind the
 * first tests, which leave the Maps running.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RegionsTest {
  private static final int PEDLAR = 2;
  private static final int BOAR = 3;
  private static final String TOLD_IN_VAIN = "what a ghost was told may not have reached its owner";
  private static final List<SceneKey> BUSY = List.of(region(3, 3), region(5, 5));

  /** One that has it walks to and fro over the border at x = 0. */
  private static final Component<Int64Value> PACES = number("paces");

  /** A unit that has it tells each of {@link #TARGETS} the next number, at every tick. */
  private static final Component<Int64Value> TELLS = number("tells");

  /** A unit that has it broadcasts the next number further from 0, every 10 ms. */
  private static final Component<Int64Value> SHOUTS = number("shouts");

  /** A region that has it keeps its loop for a fifth of the time. */
  private static final Component<Int64Value> TOILS = number("toils");

  private static final Component<Int64Value> CHEST = number("chest").saved();

  /** What each has been told. */
  private static final Map<EntityId, Queue<Long>> TARGETS = new ConcurrentHashMap<>();

  /** Each scene that one of {@link #BUSY} has been, with the time of its first turn. */
  private static final Map<Scene, Long> TOILERS = new ConcurrentHashMap<>();

  private static final List<Scene> ADDRESSED = new CopyOnWriteArrayList<>();

  private static RegionWorld world;
  private static InProcessCluster cluster;

  private final ClientNetwork network = new ClientNetwork();
  private final List<RegionPlayer> players = new ArrayList<>();
  private Client client;

  /** Its network can be slowed. */
  private Client distant;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    world = new RegionWorld(folder, new SampleGame(), RegionsTest::install);
    cluster = world.cluster;
    for (SceneKey key : BUSY) {
      world.place(key, "map-1");
    }
    for (SceneKey key : BUSY) {
      // By then it has no tick, and it never has a player.
      world.in(key, scene -> scene.after(ofSeconds(3), () -> scene.set(TOILS, Int64Value.of(0))));
    }
  }

  @AfterAll
  static void stop() {
    world.close();
  }

  @BeforeEach
  void arrange() {
    world.arrange();
    distant = Client.builder(network.frontOf(cluster.realm().toString())).level(2).build();
    client =
        Client.builder(cluster.realm().toString())
            .level(2)
            .timeout(ofSeconds(60))
            .messages(M2C_Loot.getDescriptor().getFile())
            .messages(NextNumber.getDescriptor().getFile())
            .build();
  }

  @AfterEach
  void leave() {
    TARGETS.clear();
    players.forEach(player -> Witness.outcomeOf(player.session.leaveGame()));
    client.close();
    distant.close();
    network.close();
    assertThat(cluster.count(ActorLoop.FAILED)).as("failed handlers").isZero();
  }

  @Test
  @Order(1)
  void aSteeringPlayerAndItsWatchersNoticeNoBorder() {
    RegionPlayer ann = new RegionPlayer(world, distant, -6, -6);
    players.add(ann);
    List<RegionPlayer> watchers = List.of(enterAt(12, -12), enterAt(12, 12));
    EntityId id = ann.id();
    ann.run(unit -> unit.setSpeed(10));
    settle();
    int views = ann.received(M2C_EnterScene.class).size();
    List<Runnable> looks = new ArrayList<>();
    watchers.forEach(watcher -> looks.add(watching(watcher, id)));
    watchers.forEach(watcher -> looks.add(watching(ann, watcher.id())));
    Runnable look = () -> looks.forEach(Runnable::run);

    try (var _ = beforeGate().delay(ofMillis(75))) {
      steer(ann, 3.5f, 3.5f, look);
      ann.run(unit -> unit.setSpeed(6));
      steer(ann, 6, 6, look);
      await(() -> ann.isOwnedAt(6, 6));
      ann.run(unit -> unit.setSpeed(10));
      steer(ann, -7, 6, look);
      await(() -> ann.isOwnedAt(-7, 6));
      ann.step(-7, 20, 0.9f);
      ann.run(
          unit -> {
            unit.slide(new Point(-7, 0, -13), ofMillis(700));
            unit.setSpeed(7);
          });
      steer(ann, -7, 20, () -> {}, () -> !ann.received(M2C_Slide.class).isEmpty());
      steer(ann, -4, -11, look);
      await(() -> ann.isOwnedAt(-4, -11));
      assertThat(ann.catchUp()).as("the echoes are in order").isTrue();
    }

    assertThat(ann.received(M2C_EnterScene.class)).as("crossings").hasSize(views + 3);
    assertThat(ann.id()).isEqualTo(id);
    for (RegionPlayer watcher : watchers) {
      await(() -> seenAt(watcher, id).distanceTo(ann.position()) < 0.35f);
    }
    assertThat(players).flatMap(player -> player.noticed).isEmpty();
  }

  @Test
  @Order(1)
  void aCheatWhoPacesOverTheBorderIsCorrected() {
    RegionPlayer cheat = enterAt(-5, -10);
    cheat.run(unit -> unit.setSpeed(10));
    await(() -> cheat.session.self().orElseThrow().speed() == 10);
    settle();
    int views = cheat.received(M2C_EnterScene.class).size();

    BooleanSupplier isCaught =
        () ->
            cheat.noticed.contains("a correction")
                && cheat.received(M2C_EnterScene.class).size() > views;

    // No one leg runs up the debt that is allowed.
    for (int step = 0, side = 1; step < 150 && !isCaught.getAsBoolean(); step++) {
      side = cheat.step(6.5f * side, -10, 1.22f) ? -side : side;
    }

    assertThat(isCaught.getAsBoolean()).as("it has crossed, and been corrected").isTrue();
  }

  @Test
  @Order(1)
  void twoOnDifferentMapsWhoStrikeAtOnceGetOneDeathAndOneReward() {
    enterAt(-10, -10).put(-0.5f, -0.5f);
    enterAt(-10, 10).put(-0.5f, 0.5f);
    EntityId boar = world.in(NORTH_EAST, scene -> scene.spawn(BOAR, new Point(1, 0, 1)).id());
    for (RegionPlayer player : players) {
      player.run(
          unit ->
              unit.update(
                  Entity.DETAILS, old -> old.toBuilder().putAttributes("attack", 99).build()));
      player.run(unit -> unit.set(PACES, Int64Value.of(-1)));
      EntityId id = player.id();
      await(
          () ->
              world
                  .in(NORTH_EAST, scene -> scene.entity(id).filter(it -> it.has(PACES)))
                  .isPresent());
      await(() -> player.sees(boar));
    }
    var owner = world.scene(NORTH_EAST).orElseThrow();

    CompletableFuture.runAsync(owner::pause, owner.strand()).join();
    try {
      C2M_Attack attack = C2M_Attack.newBuilder().setEntityId(boar.value()).build();
      players.forEach(player -> player.session.request(attack, M2C_Attack.class).join());
    } finally {
      owner.strand().execute(owner::resume);
    }

    await(() -> players.stream().noneMatch(player -> player.sees(boar)));
    await(() -> players.stream().anyMatch(player -> !player.received(M2C_Loot.class).isEmpty()));
    players.forEach(RegionPlayer::catchUp);
    assertThat(players).flatMap(player -> player.received(M2C_Loot.class)).hasSize(1);
    for (RegionPlayer player : players) {
      assertThat(player.received(M2C_Hit.class))
          .filteredOn(hit -> hit.getTarget() == boar.value())
          .singleElement()
          .matches(M2C_Hit::getIsFatal);
    }
    // Or the boar would come back in a later test.
    close(NORTH_EAST);
  }

  @Test
  @Order(1)
  void withTheStoreAwayAPlayerStopsACellPastTheBorderAndCrossesLater() throws SQLException {
    RegionPlayer ann = enterAt(-18, -10);
    RegionPlayer bob = enterAt(10, -15);
    EntityId id = ann.id();
    ann.run(unit -> unit.setSpeed(30));
    settle();

    try (var database =
            DriverManager.getConnection("jdbc:sqlite:" + world.folder.resolve("shardway.db"));
        var sql = database.createStatement()) {
      sql.execute("BEGIN IMMEDIATE");
      ann.session.click(new Position(60, 0, -10));
      await(() -> ann.noticed.contains("a correction"));

      assertThat(ann.ask(Unit::position).x()).isBetween(4f, 20f);
      assertThat(ann.isOwnedAt(-18, -10)).isTrue();
      assertThat(ann.catchUp()).isTrue();
      await(() -> seenAt(bob, id).distanceTo(ann.position()) < 0.1f);
      sql.execute("ROLLBACK");
    }

    await(() -> ann.isOwnedAt(10, -10));
    assertThat(ann.id()).isEqualTo(id);
    assertThat(ann.catchUp()).isTrue();
    assertThat(ann.noticed).containsExactly("a correction");
    assertThat(bob.noticed).isEmpty();
  }

  @Test
  @Order(1)
  void linesTravelAddressesAndSavingWorkAsWithoutRegions() {
    RegionPlayer ann = enterAt(10, -10);
    Address.OfScene firstLine = ann.ask(unit -> unit.scene().address());
    SceneKey secondLine = SceneKey.line(PLAIN, 2);
    world.place(secondLine.in(new Region(-3, -3)), "map-2");

    ann.session.switchLine(2).join();
    await(() -> ann.ask(unit -> unit.scene().address().line()) == 2);
    assertThat(ann.isOwnedAt(10, -10)).isTrue();
    assertThat(ann.session.lines().join()).map(line -> line.getPlayers()).containsExactly(0, 1);

    ann.run(unit -> unit.tell(firstLine, Shown.getDefaultInstance()));
    await(() -> !ADDRESSED.isEmpty());
    assertThat(ADDRESSED).containsExactly(world.<Scene>in(NORTH_EAST, scene -> scene));

    Point point = new Point(-10, 0, 10);
    travel(ann, unit -> unit.travel(firstLine, point), NORTH_WEST);
    assertThat(ann.ask(Unit::position).distance(point)).isLessThan(0.1f);
    travel(ann, unit -> unit.travel(RegionWorld.FAR_SPAWN_POINT), region(-4, 3));

    SceneKey entrance = SceneKey.line(VAULT, 1).in(new Region(-1, -1));
    Consumer<Unit> toVault = unit -> unit.travel(RegionWorld.VAULT_ENTRANCE);
    travel(ann, toVault, entrance);
    ann.run(unit -> unit.scene().set(CHEST, Int64Value.of(40)));
    travel(ann, unit -> unit.travel(firstLine, point), NORTH_WEST);
    close(entrance);
    travel(ann, toVault, entrance);
    assertThat(ann.<Long>ask(unit -> unit.scene().get(CHEST).getValue())).isEqualTo(40);
    ann.put(10, -10);
    await(() -> ann.isOwnedAt(10, -10));
    assertThat(ann.<Boolean>ask(unit -> unit.scene().has(CHEST))).as("each its own").isFalse();
  }

  @Test
  @Order(1)
  void aRegionOpensThoughItsNeighbourHasOnlyJustClosed() {
    String neighbour = PASTURE.in(new Region(5, -5)).claim();
    var claims = cluster.node("map-2").claims();
    long stopped = new InstanceId(world.loopOf("map-2").value() + (1L << 30)).value();
    assertThat(claims.acquire(neighbour, stopped).join()).isTrue();

    CompletableFuture<Boolean> opened =
        CompletableFuture.supplyAsync(
            () -> world.open(PASTURE, "map-2"), Thread::startVirtualThread);
    await(() -> opened.isDone() || !world.mapOf(PASTURE).isEmpty());
    claims.release(neighbour);

    assertThat(opened.join()).isTrue();
    assertThat(world.<List<Entity>>in(PASTURE, scene -> scene.within(new Point(440, 0, -440), 1)))
        .hasSize(1);
  }

  @Test
  @Order(1)
  void aSizeThatIsTooSmallOrThatChangesAnOpenMapIsRefused() throws IOException {
    String least = "with a view of 40 m, a region is from 80 m to 1000000 m, not 79";
    try {
      world.writeMaps(160);
      assertThatThrownBy(cluster::reload)
          .hasMessageContainingAll(
              "nothing was reloaded", "maps.csv", "cannot change while a line of the map plain");
      world.writeMaps(79);
      assertThatThrownBy(() -> load("tables: tables")).hasMessageContainingAll("maps.csv", least);
    } finally {
      world.writeMaps(80);
    }
    assertThatThrownBy(
            () -> load("maps: [{name: a, navmesh: 'builtin:town', spawn: [0, 0, 0], region: 79}]"))
        .hasMessageContainingAll("the map a", least);
    assertThatThrownBy(() -> load("world: {regions: {field: 79}}"))
        .hasMessageContainingAll("world.regions", "the map field", least);
    assertThatThrownBy(() -> load("world: {regions: {moor: 80}}"))
        .hasMessageContaining("world.regions: there is no map named moor");
  }

  @Test
  @Order(1)
  void aRegionThatWaitsForAHandlerToMoveKeepsItsBorderOpen() {
    RegionPlayer ann = enterAt(-7, -10);
    settle();
    int views = ann.received(M2C_EnterScene.class).size();
    CompletableFuture<Boolean> handlerEnds = new CompletableFuture<>();
    ann.run(unit -> waitFor(unit.scene(), handlerEnds));

    try {
      world.scene(SOUTH_WEST).orElseThrow().moveTo(world.loopOf("map-2"));
      ann.run(RegionsTest::pace);
      await(() -> ann.received(M2C_EnterScene.class).size() >= views + 2);
      assertThat(world.mapOf(SOUTH_WEST)).isEqualTo("map-1");
    } finally {
      handlerEnds.complete(true);
    }

    await(() -> world.mapOf(SOUTH_WEST).equals("map-2"));
    assertThat(ann.catchUp()).isTrue();
    assertThat(ann.noticed).isEmpty();
  }

  @Test
  @Order(1)
  void broadcastsOnBothSidesOfABorderAreHeardOnceWhileARegionMoves() {
    Map<Integer, RegionPlayer> bySign = Map.of(1, enterAt(-10, -10), -1, enterAt(10, -10));
    settle();
    bySign.forEach((sign, player) -> player.run(unit -> unit.set(SHOUTS, Int64Value.of(sign))));

    world.place(SOUTH_WEST, "map-2");

    bySign.forEach(
        (sign, speaker) -> {
          long last = sign * speaker.<Long>ask(unit -> unit.get(SHOUTS).getValue()) + 10;
          for (RegionPlayer listener : players) {
            await(() -> shoutsHeard(listener, sign).contains(last));
            assertThat(shoutsHeard(listener, sign))
                .startsWith(LongStream.rangeClosed(1, last).boxed().toArray(Long[]::new));
          }
        });
    players.forEach(player -> player.run(unit -> unit.remove(SHOUTS)));
  }

  @Test
  @Order(2)
  void aBusyMapGivesOneRegionAwayForGood() {
    await(() -> TOILERS.size() > BUSY.size());
    // Long enough for either Map to decide on another move.
    long quietUntil =
        TOILERS.values().stream().max(Long::compare).orElseThrow() + ofSeconds(9).toNanos();
    await(() -> System.nanoTime() - quietUntil > 0);

    assertThat(BUSY).map(world::mapOf).containsExactlyInAnyOrder("map-1", "map-2");
    assertThat(TOILERS).hasSize(BUSY.size() + 1);
    BUSY.forEach(RegionsTest::close);
  }

  @Test
  @Order(3)
  void aRollingRestartGoesUnnoticedWhilePlayersCrossAndTellGhosts() {
    RegionPlayer pacer = enterAt(-7, -10);
    RegionPlayer teller = enterAt(10, 10);
    RegionPlayer still = enterAt(-10, 10);
    EntityId walker = world.in(SOUTH_EAST, scene -> pace(scene.spawn(PEDLAR, new Point(7, 0, -5))));
    EntityId stander = world.in(SOUTH_EAST, scene -> scene.spawn(PEDLAR, new Point(9, 0, -9)).id());
    world.in(SOUTH_EAST, scene -> scene.block("door", new Point(5, 0, -25), new Point(6, 2, -15)));
    List<EntityId> ids = List.of(pacer.ask(RegionsTest::pace), still.id(), walker, stander);
    await(() -> players.stream().allMatch(player -> ids.stream().allMatch(player::sees)));
    ids.forEach(id -> TARGETS.put(id, new ConcurrentLinkedQueue<>()));
    settle();
    teller.run(unit -> unit.set(TELLS, Int64Value.of(0)));

    for (String map : List.of("map-1", "map-2")) {
      int views = pacer.received(M2C_EnterScene.class).size();
      await(() -> pacer.received(M2C_EnterScene.class).size() > views);
      cluster.stop(map);
      cluster.start(map);
    }

    long last = teller.ask(unit -> unit.get(TELLS).getValue());
    await(() -> TARGETS.values().stream().allMatch(told -> told.contains(last)));
    assertThat(TARGETS.values())
        .allSatisfy(
            told ->
                assertThat(List.copyOf(told))
                    .startsWith(LongStream.rangeClosed(1, last).boxed().toArray(Long[]::new)));
    assertThat(players).allMatch(RegionPlayer::catchUp).flatMap(each -> each.noticed).isEmpty();
    assertThat(List.of(pacer.id(), still.id())).isEqualTo(ids.subList(0, 2));
    assertThat(world.<Boolean>in(SOUTH_EAST, scene -> scene.obstacle("door").isPresent())).isTrue();
    Point west = new Point(-5, 0, -20);
    await(() -> !world.in(SOUTH_WEST, scene -> scene.hasLineOfSight(west, new Point(9, 0, -20))));
  }

  @Test
  @Order(4)
  void aDeadMapsRegionsComeBackAndTheirNeighboursPlayOn() {
    RegionPlayer ann = enterAt(-10, -10);
    RegionPlayer bob = enterAt(10, -10);
    EntityId pedlar = world.in(NORTH_WEST, scene -> scene.spawn(PEDLAR, new Point(-9, 0, 9)).id());
    EntityId former = bob.id();
    await(() -> ann.sees(pedlar) && ann.sees(former));
    settle();

    cluster.crash("map-2");
    try {
      await(() -> !ann.sees(pedlar) && !ann.sees(former));
      await(() -> world.mapOf(NORTH_WEST).equals("map-1"));
      assertThat(bob.isOwnedAt(10, -10)).isTrue();
      await(() -> ann.sees(bob.id()) && bob.sees(ann.id()));

      ann.run(unit -> unit.setSpeed(30));
      ann.session.click(new Position(8, 0, -12));
      await(() -> ann.isOwnedAt(8, -12));
      assertThat(ann.catchUp()).isTrue();
      assertThat(ann.noticed).allMatch(each -> each.startsWith("left")).doesNotHaveDuplicates();
    } finally {
      cluster.start("map-2");
    }
  }

  /** The Map goes on before it hears from ZooKeeper again, and so still trusts its claims. */
  @Test
  @Order(5)
  void aMapThatWasPausedPastItsLeaseShowsAndTellsNothing() {
    String zooKeeper = cluster.node("realm-1").config().coordinator().connect();
    try (Proxy lease = Proxy.to(Integer.parseInt(zooKeeper.replaceFirst(".*:", "")))) {
      RegionPlayer ann = enterAt(-10, -10);
      EntityId id = ann.id();
      world.startBehind("map-3", "127.0.0.1:" + lease.port());
      world.place(SOUTH_EAST, "map-3");
      var stale = world.scene(SOUTH_EAST).orElseThrow();
      Entity pedlar = world.in(SOUTH_EAST, scene -> scene.spawn(PEDLAR, new Point(9, 0, -9)));
      await(() -> ann.sees(pedlar.id()));
      Entity ghost = world.in(SOUTH_EAST, scene -> scene.entity(id).orElseThrow());
      TARGETS.put(id, new ConcurrentLinkedQueue<>());
      CompletableFuture<Boolean> goOn = new CompletableFuture<>();
      long lost = cluster.count(TOLD_IN_VAIN);

      try (var _ = lease.stall()) {
        cluster.node("map-3").loops().forEach(loop -> loop.execute(goOn::join));
        try {
          await(() -> !ann.sees(pedlar.id()));
          await(() -> List.of("map-1", "map-2").contains(world.mapOf(SOUTH_EAST)));
          settle();
        } finally {
          goOn.complete(true);
        }
        stale
            .strand()
            .execute(
                () -> {
                  ghost.tell(Tally.number(1));
                  pedlar.put(new Point(-9, 0, -9));
                  pedlar.scene().spawn(PEDLAR, new Point(8, 0, -8));
                });
        await(() -> cluster.count(TOLD_IN_VAIN) > lost);
        await(() -> cluster.count("a monster or an object could not cross a border yet") > 0);
      }
      await(stale.closed()::isDone);

      assertThat(ann.catchUp()).isTrue();
      assertThat(TARGETS.get(id)).isEmpty();
      assertThat(ann.sees(pedlar.id())).isFalse();
      assertThat(ann.<List<Entity>>ask(unit -> unit.scene().within(new Point(8, 0, -8), 0.5f)))
          .isEmpty();
      cluster.crash("map-3");
    }
  }

  private static void install(Game game) {
    game.add(PACES, TELLS, SHOUTS, TOILS, CHEST);
    game.scenesOf(VAULT).saved();
    game.scenes()
        .onMessage(Shown.class, (scene, _) -> ADDRESSED.add(scene))
        .every(ofMillis(100), RegionsTest::toil);
    game.units().every(ofMillis(50), RegionsTest::tell).every(ofMillis(10), RegionsTest::shout);
    game.onEntityMessage(
        NextNumber.class,
        (told, number) ->
            TARGETS.getOrDefault(told.id(), new ConcurrentLinkedQueue<>()).add(number.getValue()));
    game.on(
        Events.Arrived.class,
        event -> {
          if (event.entity().get(PACES).getValue() > 0) {
            pace(event.entity());
          }
        });
  }

  private static Component<Int64Value> number(String name) {
    return Component.of(name, Int64Value.getDefaultInstance());
  }

  private static void toil(Scene scene) {
    if (scene.has(TOILS)) {
      TOILERS.putIfAbsent(scene, System.nanoTime());
      long until = System.nanoTime() + ofMillis(20).toNanos();
      while (System.nanoTime() - until < 0) {
        LockSupport.parkNanos(until - System.nanoTime());
      }
    }
  }

  private static void tell(Unit unit) {
    if (unit.has(TELLS)) {
      long number = unit.update(TELLS, last -> Int64Value.of(last.getValue() + 1)).getValue();
      for (EntityId id : TARGETS.keySet()) {
        unit.scene().entity(id).ifPresent(target -> target.tell(Tally.number(number)));
      }
    }
  }

  private static void shout(Unit unit) {
    if (unit.has(SHOUTS)) {
      long number = unit.get(SHOUTS).getValue();
      unit.set(SHOUTS, Int64Value.of(number + Long.signum(number)));
      unit.broadcast(Tally.number(number));
    }
  }

  /** Those of one sign, without it. */
  private static List<Long> shoutsHeard(RegionPlayer player, int sign) {
    return player.received(NextNumber.class).stream()
        .map(shout -> sign * shout.getValue())
        .filter(number -> number > 0)
        .toList();
  }

  private static EntityId pace(Entity entity) {
    Point at = entity.position();
    entity.set(PACES, Int64Value.of(1));
    entity.setSpeed(30);
    entity.walkTo(new Point(at.x() < 0 ? 8 : -8, 0, at.z()));
    return entity.id();
  }

  private static void waitFor(Scene scene, CompletableFuture<Boolean> end) {
    scene.later(() -> scene.await(end));
  }

  private RegionPlayer enterAt(float x, float z) {
    players.add(new RegionPlayer(world, client, x, z));
    return players.getLast();
  }

  /** From now on, what the players notice counts. */
  private void settle() {
    for (RegionPlayer player : players) {
      await(() -> players.stream().allMatch(other -> player.sees(other.id())));
      // One who fought in an earlier test stays for some seconds after it has left the game.
      await(() -> player.playersInView() == players.size());
      player.catchUp();
      player.noticed.clear();
    }
  }

  private Proxy beforeGate() {
    return network.proxyOf(cluster.node("gate-1").clientAddress().orElseThrow().toString());
  }

  private static void steer(RegionPlayer player, float x, float z, Runnable eachStep) {
    steer(player, x, z, eachStep, () -> false);
  }

  private static void steer(
      RegionPlayer player, float x, float z, Runnable eachStep, BooleanSupplier isDone) {
    while (!isDone.getAsBoolean() && !player.step(x, z, 0.9f)) {
      assertThat(player.noticed).isEmpty();
      eachStep.run();
    }
  }

  /** Each run checks that the entity has gone no further since the last than it could have. */
  private static Runnable watching(RegionPlayer watcher, EntityId id) {
    return new Runnable() {
      private Position last = seenAt(watcher, id);
      private long then = System.nanoTime();

      @Override
      public void run() {
        Position at = seenAt(watcher, id);
        long now = System.nanoTime();
        assertThat(at.distanceTo(last)).isLessThan(4 + 30 * (now - then) / 1e9);
        last = at;
        then = now;
      }
    };
  }

  private static Position seenAt(RegionPlayer watcher, EntityId id) {
    return watcher.session.entity(id.value()).orElseThrow().position();
  }

  private static void travel(RegionPlayer player, Consumer<Unit> journey, SceneKey end) {
    player.run(unit -> unit.later(() -> journey.accept(unit)));
    Point middle = new Point(80 * end.region().x() + 40, 0, 80 * end.region().z() + 40);
    await(
        () ->
            player.ask(
                unit ->
                    SceneKey.of(unit.scene().address()).equals(end.whole())
                        && unit.scene().contains(middle)));
  }

  private static void close(SceneKey key) {
    var scene = world.scene(key).orElseThrow();
    scene.strand().execute(scene::closeForGame);
    await(scene.closed()::isDone);
  }

  private static void load(String settings) {
    var _ = new GameLoader(world.config(settings), List.of()).load();
  }
}
