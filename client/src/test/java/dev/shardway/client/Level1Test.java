package dev.shardway.client;

import static dev.shardway.client.ClientTest.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.shardway.internal.fixtures.ScriptedServer;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.C2G_EnterGame;
import dev.shardway.proto.C2G_LeaveGame;
import dev.shardway.proto.C2M_Clock;
import dev.shardway.proto.C2M_Steer;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_EnterGame;
import dev.shardway.proto.G2C_LeaveGame;
import dev.shardway.proto.G2C_TestHotfixMessage;
import dev.shardway.proto.Locomotion;
import dev.shardway.proto.M2C_Clock;
import dev.shardway.proto.M2C_Correction;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_Moves;
import dev.shardway.proto.M2C_Update;
import dev.shardway.proto.SceneInfo;
import dev.shardway.proto.SteerEvent;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class Level1Test {
  private static final int CLOCK = 1_000_000;

  @AutoClose private final ScriptedServer server = new ScriptedServer();
  @AutoClose private Client client = Client.builder(server.address()).build();
  private final Diary diary = new Diary();
  private volatile ScriptedServer.Peer gate;

  Level1Test() throws IOException {
    server.on(
        C2G_EnterGame.class,
        (peer, _) -> {
          gate = peer;
          peer.send(scene("town", 1, 7));
          peer.send(enter(1, "ada", 0, 0, 0));
          peer.reply(G2C_EnterGame.newBuilder());
        });
  }

  @Test
  void placesAWalkByTheServersClockNotByItsArrival() {
    Session session = play();
    Moves.Writer moves = new Moves.Writer();
    moves.walk(1, new int[] {0, 0, 0, 1_000_000, 0, 0});
    push(session, moves(CLOCK - 500_000, moves));

    Entity self = session.self().orElseThrow();
    assertThat(server.received(C2R_Login.class).getFirst().getLevel()).isOne();
    assertThat(self.position().x()).isBetween(1000f, 1500f);
    assertThat(self.heading()).isEqualTo(90);
    assertThat(session.serverClock()).isBetween((long) CLOCK, CLOCK + 250_000L);
  }

  @Test
  void asksForTheClockInEachScene() {
    server.on(C2M_Clock.class, (peer, _) -> peer.reply(M2C_Clock.newBuilder().setClock(1L << 40)));
    Session session = play();

    await().until(() -> session.serverClock() >= 1L << 40);
    push(session, scene("field", 1, 0));
    await().until(() -> server.received(C2M_Clock.class).size() == 2);
  }

  @Test
  void aReusedIdIsANewEntityThatInheritsNothing() {
    Session session = play();
    Moves.Writer moves = new Moves.Writer();
    moves.steer(2, new int[] {100, 0, 0}, 45, 0, SteerEvent.JUMP_VALUE);
    M2C_Moves jump = moves(CLOCK, moves);
    push(session, enter(2, "wolf", 0, 0, 0), jump);
    Entity wolf = session.entity(2).orElseThrow();
    assertThat(wolf.steerEvent()).contains(SteerEvent.JUMP);

    push(session, M2C_Leave.newBuilder().addEntityIds(2).build(), jump, enter(2, "bob", 900, 0, 0));

    Entity bob = session.entity(2).orElseThrow();
    assertThat(List.of(wolf.heading(), bob.heading())).containsExactly(45f, 0f);
    assertThat(List.of(wolf.isInView(), bob.isInView())).containsExactly(false, true);
    assertThat(bob.steerEvent()).isEmpty();
    assertThat(wolf.position()).isEqualTo(new Position(1, 0, 0));
    assertFails(session.inspect(wolf), ErrorCode.NO_SUCH_ENTITY, "wolf (entity 2) is not in view");
    assertThat(diary.lines).endsWith("entered wolf", "changed wolf", "left wolf", "entered bob");
  }

  @Test
  void aNewSceneLeavingAndClosingEachClearTheView() {
    server.on(
        C2G_LeaveGame.class,
        (peer, _) -> peer.reply(G2C_LeaveGame.newBuilder().setError(201003).setMessage("unsaved")));
    Session session = play();
    push(session, scene("field", 5, 0), enter(5, "ada2", 0, 0, 0));
    assertThat(session.scene().orElseThrow().getMapName()).isEqualTo("field");

    assertFails(session.leaveGame(), ErrorCode.UNAVAILABLE, "unsaved");
    push(session, enter(6, "late", 0, 0, 0));
    assertThat(session.entities()).isEmpty();
    assertThat(session.scene()).isEmpty();

    session.enterGame(1).join();
    client.close();
    assertThat(String.join(", ", diary.lines))
        .isEqualTo(
            "scene town, entered ada, left ada, scene field, entered ada2, left ada2, "
                + "scene town, entered ada, left ada, closed");
  }

  @Test
  void steeringCarriesTheLatestStamp() {
    Session session = play();
    session.steer(new Position(1.234f, 0, -2), -90, 4.5f, SteerEvent.BACK);
    push(session, M2C_Correction.newBuilder().setX(50).setStamp(8).build());
    session.steer(new Position(0.5f, 0, 0), 359.7f, 0, SteerEvent.IDLE);
    session.ping().join();

    var first = C2M_Steer.newBuilder().setX(123).setZ(-200).setHeading(270).setSpeed(450);
    assertThat(server.received(C2M_Steer.class))
        .containsExactly(
            first.setEvent(SteerEvent.BACK).setStamp(7).build(),
            C2M_Steer.newBuilder().setX(50).setStamp(8).build());
    assertThat(diary.lines).endsWith("corrected to 0.5");
    assertThat(session.self().orElseThrow().position().x()).isEqualTo(0.5f);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> session.steer(new Position(Float.NaN, 0, 0), 0, 0, SteerEvent.IDLE));
  }

  @Test
  void level2TellsOfFlightAndOfASlideWhileItLasts() {
    use(Client.builder(server.address()).level(2));
    Session session = play();
    Entity self = session.self().orElseThrow();
    var flying =
        EntityInfo.newBuilder().setEntityId(1).setLocomotion(Locomotion.FLYING).setCeiling(1250);
    Moves.Writer moves = new Moves.Writer();
    moves.slide(1, new int[] {0, 0, 0, 1_000_000, 0, 0}, 180, 100);
    push(session, M2C_Update.newBuilder().addEntities(flying).build(), moves(CLOCK, moves));

    assertThat(self.locomotion()).isEqualTo(Locomotion.FLYING);
    assertThat(self.ceiling()).isEqualTo(12.5f);
    assertThat(self.isSliding()).isTrue();
    assertThat(self.heading()).isEqualTo(180);

    moves.slide(1, new int[] {0, 0, 0, 100, 0, 0}, 180, 100);
    push(session, moves(CLOCK - 5000, moves));
    assertThat(self.isSliding()).isFalse();
  }

  @Test
  void closesOnBrokenMoves() {
    play();
    gate.send(M2C_Moves.newBuilder().setMoves(ByteString.copyFrom(new byte[] {4, 1})).build());

    assertThat(diary.closed.join()).hasMessageContaining("sent a broken message, opcode 232");
  }

  @Test
  void level0RefusesWhatNeedsLevel1() {
    use(Client.builder(server.address()).level(0));
    Session session = client.login("ada", "secret").join();

    assertThatIllegalStateException()
        .isThrownBy(session::lines)
        .withMessage("C2M_ListLines needs protocol level 1");
  }

  @Test
  void aGameLoopGetsEverythingOnItsOwnThreadAndOnlyWhenItAsks() {
    Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
    use(Client.builder(server.address()).callbacks(queue::add));
    Session session = drainUntil(queue, client.login("ada", "secret", diary));

    var entered = session.enterGame(1).thenApply(_ -> Thread.currentThread());
    await().until(() -> !server.received(C2M_Clock.class).isEmpty());
    assertThat(session.scene()).isEmpty();
    assertThat(entered).isNotDone();

    assertThat(drainUntil(queue, entered)).isSameAs(Thread.currentThread());
    assertThat(diary.lines).containsExactly("scene town", "entered ada");
    assertThat(diary.threads).containsExactly(Thread.currentThread());
  }

  @Test
  void aGameLoopThatStopsLosesItsSessionNotItsMemory() {
    Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
    use(Client.builder(server.address()).callbacks(queue::add));
    Session session = drainUntil(queue, client.login("ada", "secret", diary));
    drainUntil(queue, session.enterGame(1));

    Message bulk = G2C_TestHotfixMessage.newBuilder().setInfo("x".repeat(60_000)).build();
    IntStream.rangeClosed(0, Inbox.MAX_WAITING_BYTES / 60_000).forEach(_ -> gate.send(bulk));

    await().until(() -> !session.isOpen());
    assertThat(drainUntil(queue, diary.closed)).hasMessageContaining("fallen too far behind");
  }

  @Test
  void aPoolKeepsTheOrderAndFuturesStillEndOnceItIsShutDown() {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    use(Client.builder(server.address()).callbacks(pool));
    Session session = play();
    List<String> names = IntStream.range(2, 500).mapToObj(n -> "n" + n).toList();
    names.forEach(name -> gate.send(enter(Integer.parseInt(name.substring(1)), name, 0, 0, 0)));
    session.ping().join();
    pool.close();

    assertThat(session.ping().join()).isPositive();
    assertThat(diary.lines.stream().skip(2).map(line -> line.substring("entered ".length())))
        .isEqualTo(names);
  }

  private void use(Client.Builder builder) {
    client.close();
    client = builder.build();
  }

  private Session play() {
    Session session = client.login("ada", "secret", diary).join();
    session.enterGame(1).join();
    return session;
  }

  private void push(Session session, Message... messages) {
    List.of(messages).forEach(gate::send);
    session.ping().join();
  }

  private static <T> T drainUntil(Queue<Runnable> queue, CompletableFuture<T> future) {
    await()
        .pollInSameThread()
        .until(
            () -> {
              Stream.generate(queue::poll).takeWhile(Objects::nonNull).forEach(Runnable::run);
              return future.isDone();
            });
    return future.join();
  }

  private static M2C_EnterScene scene(String map, int ownId, int stamp) {
    var scene = M2C_EnterScene.newBuilder().setScene(SceneInfo.newBuilder().setMapName(map));
    return scene.setEntityId(ownId).setStamp(stamp).setClock(CLOCK).build();
  }

  private static M2C_Enter enter(int id, String name, int... points) {
    Moves.Writer moves = new Moves.Writer();
    moves.walk(id, points);
    return M2C_Enter.newBuilder()
        .setTime(CLOCK)
        .setMoves(ByteString.copyFrom(moves.take()))
        .addEntities(EntityInfo.newBuilder().setEntityId(id).setName(name).setSpeed(200))
        .build();
  }

  private static M2C_Moves moves(int time, Moves.Writer moves) {
    return M2C_Moves.newBuilder().setTime(time).setMoves(ByteString.copyFrom(moves.take())).build();
  }

  private static final class Diary implements SessionListener {
    final List<String> lines = new CopyOnWriteArrayList<>();
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    final CompletableFuture<IOException> closed = new CompletableFuture<>();

    @Override
    public void onScene(Session session, SceneInfo scene) {
      note("scene " + scene.getMapName());
    }

    @Override
    public void onEntityEntered(Session session, Entity entity) {
      note("entered " + entity.name());
    }

    @Override
    public void onEntityChanged(Session session, Entity entity) {
      note("changed " + entity.name());
    }

    @Override
    public void onEntityLeft(Session session, Entity entity) {
      note("left " + entity.name());
    }

    @Override
    public void onCorrection(Session session, Position position) {
      note("corrected to " + position.x());
    }

    @Override
    public void onClose(Session session, IOException cause) {
      note("closed");
      closed.complete(cause);
    }

    private void note(String line) {
      threads.add(Thread.currentThread());
      lines.add(line);
    }
  }
}
