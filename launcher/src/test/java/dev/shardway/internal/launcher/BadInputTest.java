package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.internal.config.Address;
import dev.shardway.internal.connection.Offence;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.Actor_TransferResponse;
import dev.shardway.proto.C2G_EnterMap;
import dev.shardway.proto.C2M_TestActorRequest;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_EnterMap;
import dev.shardway.proto.M2C_CreateUnits;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.M2C_TestActorResponse;
import dev.shardway.proto.R2C_Ping;
import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each offence costs its own connection at most, and is counted. */
class BadInputTest {
  private static InProcessCluster cluster;
  private static Wire bystander;

  @BeforeAll
  static void start(@TempDir Path folder) {
    cluster = new InProcessCluster(folder, "").start("map-1", "gate-1", "realm-1");
    bystander = Wire.playing(cluster.realm());
  }

  @AfterEach
  void theBystanderPlaysOn() {
    bystander.call(C2M_TestActorRequest.getDefaultInstance(), M2C_TestActorResponse.class);
  }

  @AfterAll
  static void stop() {
    bystander.close();
    cluster.close();
  }

  static Stream<Arguments> offences() {
    return Stream.of(
        Arguments.of("a length of 0", Offence.BAD_LENGTH, hex("0000")),
        Arguments.of("a length of 1", Offence.BAD_LENGTH, hex("010065")),
        Arguments.of("an unknown opcode", Offence.UNKNOWN_OPCODE, hex("0200ffff")),
        Arguments.of(
            "an inner opcode",
            Offence.UNKNOWN_OPCODE,
            Wire.frame(G2M_Detach.getDefaultInstance(), 0)),
        Arguments.of(
            "a server's message",
            Offence.UNKNOWN_OPCODE,
            Wire.frame(M2C_CreateUnits.getDefaultInstance(), 0)),
        Arguments.of(
            "the Realm's message",
            Offence.UNKNOWN_OPCODE,
            Wire.frame(C2R_Login.getDefaultInstance(), 1)),
        Arguments.of("a field that is cut off", Offence.BROKEN_MESSAGE, hex("04006d000d00")),
        Arguments.of(
            "text that only the Map finds broken", Offence.BROKEN_MESSAGE, hex("050065000a01ff")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("offences")
  void closesTheConnection(String what, Offence offence, byte[] bytes) {
    long before = cluster.count(offence.text());
    try (Wire player = Wire.playing(cluster.realm())) {
      player.writeUnlessClosed(bytes);
      player.awaitClosed();
    }
    assertThat(cluster.count(offence.text())).as(what).isEqualTo(before + 1);
  }

  static Stream<Arguments> floods() {
    return Stream.of(
        Arguments.argumentSet("of bytes", longRequests(3)),
        Arguments.argumentSet("of messages", pings(1_000)));
  }

  /** A Gate that has just stood still forgives a flood, so a busy machine may need another try. */
  @ParameterizedTest
  @MethodSource("floods")
  void aFloodClosesTheConnection(byte[] flood) {
    long before = cluster.count(Offence.FLOOD.text());
    InProcessCluster.await(
        () -> {
          try (Wire player = Wire.playing(cluster.realm())) {
            player.writeUnlessClosed(flood);
            // A bad length, which ends a try that was forgiven.
            player.writeUnlessClosed(hex("0000"));
            player.awaitClosed();
          }
          return cluster.count(Offence.FLOOD.text()) > before;
        });
    assertThat(cluster.count(Offence.FLOOD.text())).isEqualTo(before + 1);
  }

  @Test
  void aBurstWithinTheLimitIsServed() {
    try (Wire client = Wire.atGate(cluster.realm())) {
      client.write(pings(100));
      client.await(R2C_Ping.class, reply -> reply.getRpcId() == 100);
      assertThat(client.received).hasSize(100);
    }
  }

  @Test
  void whatPilesUpWhileTheGateStandsStillIsNoFlood(@TempDir Path folder)
      throws InterruptedException {
    try (var stalling = new InProcessCluster(folder, "").start("gate-1", "realm-1");
        Wire client = Wire.loggedIn(stalling.realm(), Wire.newAccount())) {
      CountDownLatch stalled = new CountDownLatch(1);
      CompletableFuture<Void> written = new CompletableFuture<>();
      stalling
          .node("gate-1")
          .loops()
          .getFirst()
          .execute(
              () -> {
                stalled.countDown();
                Errands.sleep(Duration.ofSeconds(1));
                written.join();
              });
      stalled.await();
      client.writeUnlessClosed(pings(140));
      written.complete(null);
      assertThat(client.await(R2C_Ping.class, reply -> reply.getRpcId() == 140).getError())
          .isZero();
    }
  }

  @Test
  void theWrongPhaseRefusesARequestAndClosesOnAMessage() {
    try (Wire early = Wire.atGate(cluster.realm());
        Wire player = Wire.playing(cluster.realm())) {
      assertThat(player.attempt(C2G_EnterMap.getDefaultInstance(), G2C_EnterMap.class).getError())
          .isEqualTo(ErrorCode.WRONG_PHASE_VALUE);
      assertThat(
              early
                  .attempt(C2M_TestActorRequest.getDefaultInstance(), M2C_TestActorResponse.class)
                  .getError())
          .isEqualTo(ErrorCode.WRONG_PHASE_VALUE);
      early.click(0, 0);
      early.awaitClosed();
    }
  }

  @Test
  void impossibleClicksAreIgnoredAndCounted() {
    String incident = "ignored a click that is off the mesh or not a number";
    try (Wire player = Wire.playing(cluster.realm())) {
      List<Float> impossible = List.of(Float.NaN, Float.POSITIVE_INFINITY, -3e38f, 500f);
      impossible.forEach(bad -> player.click(bad, bad));
      player.click(-8, -8);
      player.awaitPath(player.unitId, -8, -8);
      assertThat(player.all(M2C_PathfindingResult.class))
          .filteredOn(path -> path.getId() == player.unitId)
          .hasSize(1);
      assertThat(cluster.count(incident)).isEqualTo(impossible.size());
    }
  }

  @Test
  void aTransferToNoMapIsRefused() {
    for (int index : List.of(-1, 3, Integer.MAX_VALUE)) {
      var request = Actor_TransferRequest.newBuilder().setMapIndex(index).build();
      assertThat(bystander.attempt(request, Actor_TransferResponse.class).getError())
          .isEqualTo(ErrorCode.NO_SUCH_MAP_VALUE);
    }
  }

  @Test
  void namesAndPasswordsHaveLimits() {
    for (String name : List.of("", "  ", "a".repeat(65), "line\nbreak")) {
      assertThat(Wire.ticket(cluster.realm(), name, "x").getError())
          .isEqualTo(ErrorCode.BAD_REQUEST_VALUE);
    }
    for (String password : List.of("", "p".repeat(257))) {
      assertThat(Wire.ticket(cluster.realm(), "someone", password).getError())
          .isEqualTo(ErrorCode.BAD_REQUEST_VALUE);
    }
    assertThat(Wire.ticket(cluster.realm(), "{\"$ne\": '玩家'}", "x").getError()).isZero();
  }

  @Test
  void slowLoginsAndClientsThatStopReadingAreClosed(@TempDir Path folder) {
    String limits = "limits: {login-timeout: 1s, messages-per-second: 0, send-buffer: 64KiB}";
    try (var strict =
            new InProcessCluster(folder, "")
                .start("realm-1")
                .settings(limits)
                .start("gate-1", "realm-2");
        Wire deaf = loggedInInTime(strict.realm())) {
      long before = strict.count(Offence.NO_LOGIN.text());
      try (Wire atRealm = new Wire(strict.node("realm-2").clientAddress().orElseThrow());
          Wire atGate = Wire.atGate(strict.realm())) {
        atRealm.awaitClosed();
        atGate.awaitClosed();
      }
      assertThat(strict.count(Offence.NO_LOGIN.text())).isEqualTo(before + 2);

      deaf.call(C2R_Ping.getDefaultInstance(), R2C_Ping.class);
      byte[] pings = pings(10_000);
      assertThatThrownBy(() -> Stream.generate(() -> pings).limit(10_000).forEach(deaf::write))
          .isInstanceOf(UncheckedIOException.class);
      assertThat(strict.count(Offence.NOT_READING.text())).isEqualTo(1);
    }
  }

  /** On a busy machine, an honest login may miss a short deadline too. */
  private static Wire loggedInInTime(Address realm) {
    return Awaitility.await()
        .ignoreExceptions()
        .until(() -> Wire.loggedIn(realm, Wire.newAccount()), _ -> true);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }

  private static byte[] longRequests(int count) {
    byte[] one =
        Wire.frame(C2M_TestActorRequest.newBuilder().setInfo("x".repeat(60_000)).build(), 1);
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    Collections.nCopies(count, one).forEach(frames::writeBytes);
    return frames.toByteArray();
  }

  private static byte[] pings(int count) {
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    for (int rpcId = 1; rpcId <= count; rpcId++) {
      frames.writeBytes(Wire.frame(C2R_Ping.getDefaultInstance(), rpcId));
    }
    return frames.toByteArray();
  }
}
