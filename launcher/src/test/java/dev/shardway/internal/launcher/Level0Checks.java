package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.protobuf.UnknownFieldSet;
import dev.shardway.internal.config.Address;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.Actor_TransferResponse;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2G_PlayerInfo;
import dev.shardway.proto.C2M_TestActorRequest;
import dev.shardway.proto.C2M_TestRequest;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.G2C_PlayerInfo;
import dev.shardway.proto.G2C_TestHotfixMessage;
import dev.shardway.proto.M2C_CreateUnits;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.M2C_TestActorResponse;
import dev.shardway.proto.M2C_TestResponse;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Ping;
import dev.shardway.proto.UnitInfo;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** What a level 0 client may expect of any cluster with the development settings. */
interface Level0Checks {
  Address realm();

  @Test
  default void theStockClientsFlowGetsItsFixedTexts() {
    try (Wire player = Wire.loggedIn(realm(), Wire.newAccount())) {
      assertThat(player.await(G2C_TestHotfixMessage.class, _ -> true).getInfo())
          .isEqualTo("recv hotfix message success");
      player.call(C2G_PlayerInfo.getDefaultInstance(), G2C_PlayerInfo.class);
      UnitInfo self = player.enterMap().awaitUnit(player.unitId);
      assertThat(List.of(self.getX(), self.getY(), self.getZ())).containsExactly(-10f, 0f, -10f);
      player.call(C2R_Ping.getDefaultInstance(), R2C_Ping.class);
      assertThat(askUnit(player).getInfo()).isEqualTo("actor rpc response");
      assertThat(
              player
                  .call(C2M_TestRequest.getDefaultInstance(), M2C_TestResponse.class)
                  .getResponse())
          .isEqualTo("response actor rpc");
    }
  }

  @Test
  default void playersSeeEachOtherWalkAndNobodyMovesAnother() {
    try (Wire walker = Wire.playing(realm());
        Wire watcher = Wire.playing(realm())) {
      watcher.awaitUnit(walker.unitId);
      walker.awaitUnit(watcher.unitId);
      var foreignId = UnknownFieldSet.Field.newBuilder().addVarint(watcher.unitId).build();
      walker.send(
          Frame_ClickMap.newBuilder()
              .setX(-7)
              .setZ(-8)
              .setUnknownFields(
                  UnknownFieldSet.newBuilder()
                      .addField(93, foreignId)
                      .addField(94, foreignId)
                      .build())
              .build());
      walker.awaitPath(walker.unitId, -7, -8);
      watcher.awaitPath(walker.unitId, -7, -8);
      assertThat(watcher.all(M2C_PathfindingResult.class))
          .noneMatch(path -> path.getId() == watcher.unitId);
    }
  }

  @Test
  default void aNewcomerGetsCurrentPositionsAndPathsUnderWay() {
    try (Wire newcomer = Wire.loggedIn(realm(), Wire.newAccount());
        Wire walker = Wire.playing(realm())) {
      // Across the town, so that it is still walking when the newcomer arrives.
      walker.click(45, 45);
      walker.await(M2C_PathfindingResult.class, path -> path.getId() == walker.unitId);
      UnitInfo seen = newcomer.enterMap().awaitUnit(walker.unitId);
      M2C_PathfindingResult path =
          newcomer.await(M2C_PathfindingResult.class, each -> each.getId() == walker.unitId);
      assertThat(Math.hypot(seen.getX() + 10, seen.getZ() + 10)).isPositive();
      assertThat(List.of(path.getX(), path.getZ())).containsExactly(seen.getX(), seen.getZ());
      assertThat(path.getXsCount()).isBetween(1, 3);
    }
  }

  @Test
  default void aKeyOpensOnceAndAWrongOneNever() {
    R2C_Login ticket = Wire.ticket(realm(), Wire.newAccount(), "secret");
    assertThat(ticket.getAddress()).matches("127\\.0\\.0\\.1:\\d+");
    List<Integer> errors = new ArrayList<>();
    for (long key : List.of(ticket.getKey() ^ 1, ticket.getKey(), ticket.getKey())) {
      try (Wire gate = new Wire(Address.parse(ticket.getAddress()))) {
        errors.add(
            gate.attempt(C2G_LoginGate.newBuilder().setKey(key).build(), G2C_LoginGate.class)
                .getError());
      }
    }
    assertThat(errors).containsExactly(ErrorCode.BAD_KEY_VALUE, 0, ErrorCode.BAD_KEY_VALUE);
  }

  @Test
  default void aWrongPasswordIsRefused() {
    String account = Wire.newAccount();
    assertThat(Wire.ticket(realm(), account, "first").getError()).isZero();
    assertThat(Wire.ticket(realm(), account, "other").getError())
        .isEqualTo(ErrorCode.WRONG_PASSWORD_VALUE);
    assertThat(Wire.ticket(realm(), account, "first").getError()).isZero();
  }

  @Test
  default void aSecondLoginClosesTheFirstAndTakesItsUnitOverInMidWalk() {
    String account = Wire.newAccount();
    try (Wire first = Wire.playing(realm(), account)) {
      first.click(45, 45);
      first.await(M2C_PathfindingResult.class, path -> path.getId() == first.unitId);
      try (Wire second = Wire.playing(realm(), account)) {
        first.awaitClosed();
        assertThat(second.unitId).isEqualTo(first.unitId);
        second.await(M2C_PathfindingResult.class, path -> path.getId() == first.unitId);
        askUnit(second);
      }
    }
  }

  @Test
  default void aPositionOutlastsTheConnection() {
    String account = Wire.newAccount();
    try (Wire first = Wire.playing(realm(), account)) {
      first.click(-9, -9.5f);
      first.awaitPath(first.unitId, -9, -9.5f);
      Awaitility.await()
          .until(
              () -> {
                try (Wire witness = Wire.playing(realm())) {
                  return Math.abs(witness.awaitUnit(first.unitId).getX() + 9) < 0.01;
                }
              });
    }
    try (Wire second = Wire.playing(realm(), account)) {
      UnitInfo self = second.awaitUnit(second.unitId);
      assertThat(self.getX()).isCloseTo(-9, within(0.01f));
      assertThat(self.getZ()).isCloseTo(-9.5f, within(0.01f));
    }
  }

  @Test
  default void splitAndJoinedFramesAreAnsweredInOrder() {
    try (Wire player = Wire.playing(realm())) {
      for (byte each : Wire.frame(C2M_TestActorRequest.getDefaultInstance(), 1000)) {
        player.write(new byte[] {each});
      }
      ByteArrayOutputStream joined = new ByteArrayOutputStream();
      for (int rpcId = 1001; rpcId <= 1040; rpcId++) {
        joined.writeBytes(Wire.frame(C2M_TestActorRequest.getDefaultInstance(), rpcId));
      }
      player.write(joined.toByteArray());
      player.await(M2C_TestActorResponse.class, reply -> reply.getRpcId() == 1040);
      assertThat(
              player.all(M2C_TestActorResponse.class).stream()
                  .map(M2C_TestActorResponse::getRpcId)
                  .toList())
          .hasSize(41)
          .isSorted();
    }
  }

  @Test
  default void requestsCrossTransfersInOrder() {
    try (Wire player = Wire.playing(realm())) {
      player.awaitUnit(player.unitId);
      player.received.clear();
      List<Object> asked = new ArrayList<>();
      for (int map : List.of(1, 2, 0)) {
        asked.add(player.ask(Actor_TransferRequest.newBuilder().setMapIndex(map).build()));
        for (int i = 0; i < 15; i++) {
          asked.add(player.ask(C2M_TestActorRequest.getDefaultInstance()));
        }
      }
      player.await(M2C_TestActorResponse.class, reply -> asked.getLast().equals(reply.getRpcId()));
      var replies =
          player.received.stream()
              .filter(
                  each ->
                      each instanceof M2C_TestActorResponse
                          || each instanceof Actor_TransferResponse)
              .toList();
      assertThat(replies.stream().map(reply -> Wire.field(reply, 90)).toList()).isEqualTo(asked);
      assertThat(replies).allMatch(reply -> Wire.field(reply, 91).equals(0));
    }
  }

  @Test
  default void aChangeOfMapAnnouncesTheUnitAgainAndSnapsItThere() {
    try (Wire player = Wire.playing(realm())) {
      player.awaitUnit(player.unitId);
      player.call(
          Actor_TransferRequest.newBuilder().setMapIndex(2).build(), Actor_TransferResponse.class);
      player.received.clear();
      UnitInfo self = player.awaitUnit(player.unitId);
      M2C_PathfindingResult snap = player.awaitPath(player.unitId, self.getX(), self.getZ());
      assertThat(Math.hypot(snap.getX() - self.getX(), snap.getZ() - self.getZ()))
          .isCloseTo(0.2, within(0.001));
      assertThat(player.received.getFirst()).isInstanceOf(M2C_CreateUnits.class);
    }
  }

  private static M2C_TestActorResponse askUnit(Wire player) {
    return player.call(C2M_TestActorRequest.getDefaultInstance(), M2C_TestActorResponse.class);
  }
}
