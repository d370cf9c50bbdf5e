package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.InProcessCluster.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.Int64Value;
import com.google.protobuf.UnknownFieldSet;
import dev.shardway.game.Component;
import dev.shardway.game.Game;
import dev.shardway.game.Service;
import dev.shardway.game.ServiceActor;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.custody.Owners;
import dev.shardway.internal.directory.Directory;
import dev.shardway.internal.map.MapServer;
import dev.shardway.internal.map.scene.Scene;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.G2M_CreateUnit;
import dev.shardway.internal.proto.M2G_CreateUnit;
import dev.shardway.internal.proto.M2M_Accepted;
import dev.shardway.internal.proto.M2M_CallOff;
import dev.shardway.internal.proto.M2M_Offer;
import dev.shardway.internal.proxy.Direction;
import dev.shardway.internal.proxy.Proxy;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.tally.NextNumber;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A saved scene with one player, and what can go wrong around it. */
class SceneMishapsTest {
  private static final int TOWN = 1;
  private static final int BOAR = 3;
  private static final Component<Int64Value> CHEST =
      Component.of("chest", Int64Value.getDefaultInstance()).saved();
  private static final Component<BytesValue> HOARD =
      Component.of("hoard", BytesValue.getDefaultInstance()).saved();
  private static final Service HOARDER = Service.keyed("hoarder");

  private final List<NextNumber> told = new CopyOnWriteArrayList<>();
  @TempDir Path folder;
  private InProcessCluster cluster;
  private Witness ann;
  private Scene town;

  @BeforeEach
  void enter() {
    cluster = new InProcessCluster(folder, "world: {autosave: 10m}").modules(this::install);
    cluster.start("map-1", "gate-1", "location-1", "realm-1");
    ann = new Witness(cluster.realm());
    long id = cluster.stored(ann.id).document().owner();
    town =
        (Scene)
            cluster.node("map-1").onEachLoop(loop -> Optional.ofNullable(loop.find(id))).stream()
                .flatMap(Optional::stream)
                .findAny()
                .orElseThrow();
  }

  @AfterEach
  void stop() {
    ann.close();
    cluster.abandon();
  }

  @Test
  void aSceneThatLostItsClaimFreesItsUnchangedDocumentForItsSuccessor() {
    fillChest(40);
    CompletableFuture<Void> saved = new CompletableFuture<>();
    with(
        unit -> {
          unit.scene()
              .later(
                  () -> {
                    unit.scene().save();
                    saved.complete(null);
                  });
          return true;
        });
    await(saved::isDone);

    town.claimLost();

    await(() -> town.closed().isDone());
    assertThat(storedTown().owner()).isNotIn(0L, town.id().value());
    assertThat(this.<Long>with(unit -> unit.scene().get(CHEST).getValue())).isEqualTo(40);
  }

  @Test
  void aSceneThatLostItsClaimDoesNotRunOnForAHandOverThatWasGivenUp() {
    UnitId newcomer = new UnitId(ann.id + 1_000);
    M2M_Offer.Builder offer = M2M_Offer.newBuilder().setHandover(1).setSource(town.id().value());
    offer.addCharactersBuilder().setId(newcomer.value()).setEpoch(1);
    cluster.call(town.id(), offer.build(), M2M_Accepted.class).orThrow();
    CompletableFuture<Void> seatEnded =
        with(_ -> town.roster().unit(newcomer).orElseThrow().ended());

    town.claimLost();

    await(() -> cluster.stored(ann.id).document().owner() != town.id().value());
    assertThat(seatEnded).isDone();
    await(() -> town.closed().isDone());
  }

  @Test
  void anEntityHearsWhatItIsToldWhileItsScenesMailboxIsFull() {
    with(
        unit -> {
          town.pause();
          for (int i = 0; i < 5_000; i++) {
            town.tell(town.id(), M2M_CallOff.getDefaultInstance());
          }
          unit.scene().spawn(BOAR, unit.position()).tell(Tally.number(7));
          return true;
        });
    await(() -> cluster.count("dropped a message at a full mailbox") > 0);
    town.strand().execute(town::resume);

    await(() -> !told.isEmpty());
    assertThat(told).containsExactly(Tally.number(7));
  }

  @Test
  void aStopNamesWhatTheStoreRefusedButNotWhatANewerBuildHasTaken() throws SQLException {
    try (var database =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shardway.db"));
        var sql = database.createStatement()) {
      assertThat(sql.executeUpdate("UPDATE documents SET format = 99 WHERE collection = 'scenes'"))
          .isOne();
    }
    fillChest(40);
    with(
        unit -> {
          unit.tell(HOARDER.at("greedy"), Tally.number(1));
          return true;
        });
    await(() -> !told.isEmpty());

    assertThatThrownBy(() -> cluster.stop("map-1"))
        .hasMessage("the store did not save these services: " + HOARDER.at("greedy"));
  }

  @Test
  void aLoginsSeatEndsWhenItsSceneFreezesAndSoCannotBeLeftBehind() {
    cluster.start("map-2");
    UnitId newcomer = new UnitId(ann.id + 1_000);
    var seat = G2M_CreateUnit.newBuilder().setUnitId(newcomer.value()).build();
    cluster.call(town.id(), seat, M2G_CreateUnit.class).orThrow();
    CompletableFuture<Boolean> endedAfterTheMove =
        with(
            _ ->
                town.roster().unit(newcomer).orElseThrow().ended().thenApply(_ -> town.hasMoved()));

    cluster.stop("map-1");

    assertThat(town.hasMoved()).isTrue();
    assertThat(endedAfterTheMove).isCompletedWithValue(false);
  }

  @Test
  void anOwnerCountsAsPresentIfZooKeeperCannotBeAsked() {
    Directory directory = new Directory(cluster.node("realm-1"));
    Membership membership = cluster.node("realm-1").membership();
    InstanceId dead = town.id();
    cluster.crash("map-1");
    await(() -> directory.isGone(dead).join());
    CompletableFuture<Void> goOn = new CompletableFuture<>();
    try {
      holdSessionThread(membership, goOn);
      while (!membership.hasLeft(0).isCompletedExceptionally()) {
        // Until no more questions may wait.
      }

      assertThat(new Directory(cluster.node("realm-1")).isGone(dead)).isCompletedWithValue(false);
      assertThat(cluster.count("could not tell whether an owner has gone")).isOne();
    } finally {
      goOn.complete(null);
    }
  }

  @Test
  void allWhoWaitForOneDeadMapShareOneQuestionToZooKeeper() {
    int deadMap = 9_999;
    String zooKeeper = cluster.node("realm-1").config().coordinator().connect();
    List<String> sent = new CopyOnWriteArrayList<>();
    try (Proxy network = Proxy.to(Integer.parseInt(zooKeeper.replaceFirst(".*:", "")));
        var _ =
            network.observe(
                piece -> sent.add(piece.direction() == Direction.TO_SERVER ? piece.text() : ""))) {
      cluster.settings("coordinator: {advertise: '127.0.0.1:%d'}".formatted(network.port()));
      Node node = cluster.start("location-2").node("location-2");
      Owners owners = new Directory(node).custody().owners();
      CompletableFuture<Void> goOn = new CompletableFuture<>();
      List<CompletableFuture<Boolean>> answers;
      try {
        holdSessionThread(node.membership(), goOn);
        answers =
            IntStream.range(0, 1_000)
                .mapToObj(
                    scene -> owners.isGone(InstanceId.wellKnown(deadMap, scene % 4, scene % 9)))
                .toList();
      } finally {
        goOn.complete(null);
      }

      assertThat(answers).allMatch(CompletableFuture::join);
      assertThat(String.join("", sent).split("/members/" + deadMap, -1).length - 1)
          .as("reads of its node")
          .isOne();
      cluster.stop("location-2");
    }
  }

  /** That thread completes the answers. One that comes too early to hold it is asked again. */
  private static void holdSessionThread(Membership membership, CompletableFuture<Void> until) {
    await(
        () -> {
          Thread asker = Thread.currentThread();
          CompletableFuture<Boolean> isHeld = new CompletableFuture<>();
          membership
              .hasLeft(0)
              .thenRun(
                  () -> {
                    isHeld.complete(Thread.currentThread() != asker);
                    if (isHeld.join()) {
                      until.join();
                    }
                  });
          return isHeld.join();
        });
  }

  private void install(Game game) {
    game.add(CHEST, HOARD);
    game.host(HOARDER).onMessage(NextNumber.class, this::outgrowADocument);
    game.scenesOf(TOWN).saved();
    game.onEntityMessage(NextNumber.class, (_, number) -> told.add(number));
  }

  /** Components and a schedule may have 4 MiB each, and a document 8 MiB with its framing. */
  private void outgrowADocument(ServiceActor hoarder, NextNumber number) {
    hoarder.set(HOARD, BytesValue.of(ByteString.copyFrom(new byte[(4 << 20) - 1_000])));
    var padding =
        UnknownFieldSet.Field.newBuilder().addLengthDelimited(ByteString.copyFrom(new byte[1_000]));
    NextNumber padded =
        number.toBuilder()
            .setUnknownFields(UnknownFieldSet.newBuilder().addField(99, padding.build()).build())
            .build();
    for (int i = 0; i < 4_100; i++) {
      hoarder.schedule(Duration.ofHours(1), padded);
    }
    told.add(number);
  }

  private void fillChest(long gold) {
    with(unit -> unit.scene().update(CHEST, _ -> Int64Value.of(gold)));
  }

  private Document storedTown() {
    return cluster.node("realm-1").store().read(town.key().stored()).join().orElseThrow();
  }

  private <T> T with(Function<Unit, T> code) {
    return ((MapServer) cluster.server("map-1")).with(new UnitId(ann.id), code).join();
  }
}
