package dev.shardway.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.shardway.internal.proto.AdminProto;
import dev.shardway.internal.proto.InnerProto;
import dev.shardway.internal.wire.samples.Clashing;
import dev.shardway.internal.wire.samples.Nested;
import dev.shardway.internal.wire.samples.Oversized;
import dev.shardway.internal.wire.samples.Unanswered;
import dev.shardway.proto.Level0Proto;
import dev.shardway.proto.Recipient;
import dev.shardway.proto.UnitInfo;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpcodeTableTest {
  @Test
  void levelZeroIsWhatItsClientsExpect() {
    assertThat(OpcodeTable.of(Level0Proto.getDescriptor()).all())
        .map(OpcodeTableTest::describe)
        .containsExactly(
            "101 C2M_TestRequest asks UNIT",
            "102 M2C_TestResponse",
            "103 Actor_TransferRequest asks UNIT",
            "104 Actor_TransferResponse",
            "105 C2G_EnterMap asks GATE",
            "106 G2C_EnterMap",
            "108 M2C_CreateUnits",
            "109 Frame_ClickMap UNIT",
            "110 M2C_PathfindingResult",
            "111 C2R_Ping asks REALM GATE",
            "112 R2C_Ping",
            "10001 C2R_Login asks REALM",
            "10002 R2C_Login",
            "10003 C2G_LoginGate asks GATE",
            "10004 G2C_LoginGate",
            "10005 G2C_TestHotfixMessage",
            "10006 C2M_TestActorRequest asks UNIT",
            "10007 M2C_TestActorResponse",
            "10009 C2G_PlayerInfo asks GATE",
            "10010 G2C_PlayerInfo");
  }

  @Test
  void noInnerMessageIsReachableFromAClient() {
    assertThat(OpcodeTable.of(InnerProto.getDescriptor(), AdminProto.getDescriptor()).all())
        .isNotEmpty()
        .allSatisfy(
            inner -> {
              assertThat(inner.opcode()).isBetween(15_000, 15_999);
              assertThat(OpcodeTable.CLIENT.find(inner.opcode())).isNull();
              assertThat(Recipient.values()).noneMatch(inner::isFor);
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 0, 107, 113, 10_008, 65_535, 65_536})
  void findsNothingAtAFreeOrImpossibleOpcode(int opcode) {
    assertThat(OpcodeTable.CLIENT.find(opcode)).isNull();
  }

  @Test
  void findsAMessageThatIsDeclaredInsideAnother() {
    assertThat(OpcodeTable.of(Nested.getDescriptor()).find(20_000))
        .isSameAs(MessageType.of(Nested.Bag.Changed.class));
  }

  @Test
  void namesBothMessagesOfAClash() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> OpcodeTable.of(Level0Proto.getDescriptor(), Clashing.getDescriptor()))
        .withMessage("Frame_ClickMap and Rival both have opcode 109");
  }

  @Test
  void namesARequestWithoutAReply() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> OpcodeTable.of(Unanswered.getDescriptor()))
        .withMessageStartingWith("Question has no reply");
  }

  @Test
  void namesAMessageWithoutAUsableOpcode() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> OpcodeTable.of(Oversized.getDescriptor()))
        .withMessageEndingWith("Wide needs an opcode option from 1 to 65535");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MessageType.of(UnitInfo.class))
        .withMessageContaining("UnitInfo needs an opcode");
  }

  private static String describe(MessageType type) {
    return Arrays.stream(Recipient.values())
        .filter(type::isFor)
        .map(recipient -> " " + recipient)
        .collect(
            Collectors.joining(
                "", type.opcode() + " " + type + (type.hasReply() ? " asks" : ""), ""));
  }
}
