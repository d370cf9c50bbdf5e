package dev.shardway.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.Point;
import dev.shardway.game.Unit;
import dev.shardway.internal.harness.TestCluster;
import dev.shardway.internal.map.scene.Scene;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.records.Region;
import dev.shardway.internal.records.SceneKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Views out of turn, for players who cross from the west to the east. Ticks are 50 ms apart, and
 * times count from the one at which the crossings begin.
 */
class CatchUpTest {
  private static final int BOAR = 3;
  private static final Region WEST = new Region(-1, -1);
  private static final Region EAST = new Region(0, -1);
  private static final Point IN_THE_EAST = new Point(15, 0, -10);
  private static final String SETTINGS =
      "maps: [{name: plain, navmesh: src/test/resources/plain.obj, spawn: [-10, 0, -10], region:"
          + " 80}]";

  private final AtomicBoolean spawnsAtNextView = new AtomicBoolean();
  private final AtomicInteger spawnedAtView = new AtomicInteger();
  private TestCluster cluster;
  private TestPlayer resident;
  private long time;

  @BeforeEach
  void start() {
    cluster = new TestCluster(List.of(this::install), SETTINGS, 1, false);
    resident = new TestPlayer(cluster, "Resident", 2);
    resident.run(unit -> unit.put(IN_THE_EAST));
    cluster.advance(ofSeconds(2));
  }

  @AfterEach
  void stop() {
    try (TestCluster ending = cluster) {
      assertThat(ending.failures()).isZero();
    }
  }

  private void install(Game game) {
    game.on(
        Events.EnteredView.class,
        event -> {
          if (spawnsAtNextView.getAndSet(false)) {
            spawnedAtView.set(spawn(event.watcher()));
          }
        });
  }

  @Test
  void onlyACrossingThatHasMissedATickGetsAViewAndOnlyOneBetweenTwoTicks() {
    List<TestPlayer> crossing = crossAt(10, 60, 70, 110);
    in(WEST, Scene::pause);

    assertThat(isViewSentWhile(crossing.get(0), 10)).as("no tick missed").isFalse();
    advanceTo(50);
    assertThat(isViewSentWhile(crossing.get(1), 60)).as("a tick missed").isTrue();
    assertThat(isViewSentWhile(crossing.get(2), 70)).as("a second before the tick").isFalse();
    advanceTo(100);
    assertThat(isViewSentWhile(crossing.get(3), 110)).as("the first after it").isTrue();
  }

  @Test
  void theTimeOnTheWayCountsAsTheLinesClockShowsIt() {
    TestPlayer ann = crossAt(10).getFirst();
    in(
        EAST,
        scene ->
            scene
                .region()
                .orElseThrow()
                .keepUpWith(scene.strand().clock().instant().plusMillis(40)));

    assertThat(isViewSentWhile(ann, 10)).isTrue();
  }

  @Test
  void aTickThatComesFirstStandsForIt() {
    TestPlayer ann = crossAt(100).getFirst();
    in(WEST, Scene::pause);
    advanceTo(99);
    spawnsAtNextView.set(true);

    // The crossing's timer is older than the tick's, and so runs first.
    advanceTo(100);

    assertThat(spawnsAtNextView).isFalse();
    assertThat(ann.session().entity(spawnedAtView.get())).isEmpty();
    advanceTo(150);
    assertThat(ann.session().entity(spawnedAtView.get())).isPresent();
  }

  /** A handler of each player waits until its time, and so holds its crossing up. */
  private List<TestPlayer> crossAt(Integer... times) {
    List<TestPlayer> players =
        Stream.of(times).map(each -> new TestPlayer(cluster, "Crosser" + each, 2)).toList();
    for (int i = 0; i < times.length; i++) {
      var wait = cluster.tick().plusMillis(times[i]);
      players
          .get(i)
          .run(
              unit -> {
                unit.put(IN_THE_EAST);
                unit.later(() -> unit.sleep(wait));
              });
    }
    cluster.advance(cluster.tick());
    return players;
  }

  private boolean isViewSentWhile(TestPlayer player, long crossesAt) {
    int boar = resident.ask(CatchUpTest::spawn);
    assertThat(isInTheEast(player)).isFalse();
    advanceTo(crossesAt);
    assertThat(isInTheEast(player)).isTrue();
    return player.session().entity(boar).isPresent();
  }

  private static boolean isInTheEast(TestPlayer player) {
    return player.ask(unit -> unit.scene().contains(IN_THE_EAST));
  }

  private static int spawn(Unit near) {
    return near.scene().spawn(BOAR, IN_THE_EAST).id().value();
  }

  private void advanceTo(long millis) {
    cluster.advance(ofMillis(millis - time));
    time = millis;
  }

  private void in(Region region, Consumer<Scene> code) {
    Node node = cluster.map().node();
    SceneKey line = SceneKey.of(resident.ask(unit -> unit.scene().address()));
    long id = node.claims().holder(line.in(region).claim()).orElseThrow();
    Scene scene = (Scene) node.onEachLoop(loop -> loop.find(id)).getFirst();
    CompletableFuture.runAsync(() -> code.accept(scene), scene.strand()).join();
  }
}
