package dev.shardway.internal.jmh;

import dev.shardway.internal.node.Errands;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.C2M_TestActorRequest;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.M2C_TestActorResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** An operation is one delivered message. */
@Fork(1)
@Warmup(iterations = 2, time = 5)
@Measurement(iterations = 3, time = 3)
public class HotPaths {
  private static final int PLAYERS = 200;
  private static final int REPLY = MessageType.of(M2C_TestActorResponse.class).opcode();
  private static final int PATH = MessageType.of(M2C_PathfindingResult.class).opcode();
  private static final ByteBuffer REQUEST =
      QuietPlayer.frameOf(
          C2M_TestActorRequest.newBuilder().setInfo("actor rpc request").build(), 1);
  private static final List<ByteBuffer> CLICKS =
      List.of(
          QuietPlayer.frameOf(Frame_ClickMap.newBuilder().setX(-8).setZ(-8).build(), 0),
          QuietPlayer.frameOf(Frame_ClickMap.newBuilder().setX(-12).setZ(-8).build(), 0));

  /** Players in one view. */
  public abstract static class Crowd {
    final QuietPlayer[] players = new QuietPlayer[PLAYERS];
    int rounds;

    private final String[] measuredRoles;
    private @Nullable SplitCluster cluster;

    Crowd(String... measuredRoles) {
      this.measuredRoles = measuredRoles;
    }

    @Setup
    public void start() throws IOException {
      cluster = new SplitCluster(measuredRoles);
      for (int i = 0; i < PLAYERS; i++) {
        players[i] = QuietPlayer.enter(cluster.realm(), "player" + i);
      }
      // Past the announcements, which have paths among them.
      Errands.sleep(Duration.ofMillis(500));
      for (QuietPlayer player : players) {
        player.send(REQUEST);
        player.await(REPLY, 1);
      }
    }

    @TearDown
    public void stop() throws IOException {
      for (QuietPlayer player : players) {
        player.close();
      }
      Objects.requireNonNull(cluster).close();
    }
  }

  @State(Scope.Benchmark)
  public static class GateAlone extends Crowd {
    public GateAlone() {
      super("gate");
    }
  }

  @State(Scope.Benchmark)
  public static class GateAndMap extends Crowd {
    public GateAndMap() {
      super("gate", "map");
    }
  }

  /** The Gate's part in a request to a unit and in its reply, which are two messages. */
  @Benchmark
  @OperationsPerInvocation(2 * PLAYERS)
  public void forward(GateAlone crowd) throws IOException {
    for (QuietPlayer player : crowd.players) {
      player.send(REQUEST);
    }
    for (QuietPlayer player : crowd.players) {
      player.await(REPLY, 1);
    }
  }

  /** All that the Gate and the Map do when each player clicks and all see it, saving included. */
  @Benchmark
  @OperationsPerInvocation(PLAYERS * PLAYERS)
  public void fanOut(GateAndMap crowd) throws IOException {
    ByteBuffer click = CLICKS.get(crowd.rounds++ % CLICKS.size());
    for (QuietPlayer player : crowd.players) {
      player.send(click);
    }
    for (QuietPlayer player : crowd.players) {
      player.await(PATH, PLAYERS);
    }
  }
}
