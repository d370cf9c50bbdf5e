package dev.shardway.internal.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.R2C_Login;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramingTest {
  private final ByteBuf out = Unpooled.buffer();

  @Test
  void aFrameIsItsLengthItsOpcodeAndItsBodyLittleEndian() {
    Frames.write(out, C2R_Ping.getDefaultInstance(), 1);
    Frames.write(out, C2R_Login.newBuilder().setAccount("a").build());

    assertThat(ByteBufUtil.hexDump(out)).isEqualTo("05006f00d00501" + "050011270a0161");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5})
  void framesSurviveAnySplitOfTheStream(long seed) {
    Random random = new Random(seed);
    List<String> sent = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      byte[] body = new byte[i % 70 == 0 ? Frames.MAX_BODY : random.nextInt(1 << i % 9)];
      random.nextBytes(body);
      int opcode = random.nextInt(0x10000);
      Frames.write(out, opcode, body, body.length, 0);
      sent.add(opcode + " " + HexFormat.of().formatHex(body));
    }

    assertThat(Decoded.from(bytes(), () -> 1 + random.nextInt(1 << random.nextInt(11))))
        .map(frame -> frame.opcode() + " " + frame.hex())
        .isEqualTo(sent);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void nothingIsReadPastABadLength(int length) {
    Frames.write(out, C2R_Ping.getDefaultInstance());
    out.writeShortLE(length);
    Frames.write(out, C2R_Ping.getDefaultInstance());
    var expected = List.of(new Decoded(111, "", 0), Decoded.BAD_LENGTH);

    assertThat(Decoded.from(bytes())).isEqualTo(expected);
    assertThat(Decoded.from(bytes(), () -> 1)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 127, 128, Integer.MAX_VALUE, -1, Integer.MIN_VALUE})
  void anAppendedRpcIdIsReadByProtobuf(int rpcId) throws IOException {
    C2R_Login login = C2R_Login.newBuilder().setAccount("ada").build();
    Frames.write(out, login, rpcId);

    Decoded frame = Decoded.from(bytes()).getFirst();
    assertThat(frame.rpcId()).isEqualTo(rpcId);
    assertThat(C2R_Login.parseFrom(frame.body()))
        .isEqualTo(login.toBuilder().setRpcId(rpcId).build());
  }

  @Test
  void anErrorIsAValidReplyHoweverLongItsText() throws IOException {
    Frames.writeError(out, 10_002, 7, 200_102, "é" + "😀".repeat(40_000));

    R2C_Login reply = R2C_Login.parseFrom(Decoded.from(bytes()).getFirst().body());
    assertThat(reply.getRpcId()).isEqualTo(7);
    assertThat(reply.getError()).isEqualTo(200_102);
    assertThat(reply.getMessage()).startsWith("é😀").hasSize(500);
  }

  @Test
  void aBodyThatItsRpcIdMakesTooLongLeavesTheBufferAsItWas() {
    Frames.write(out, C2R_Ping.getDefaultInstance());
    byte[] body = new byte[Frames.MAX_BODY];

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Frames.write(out, 1, body, body.length, 1))
        .withMessageContaining("65536 bytes does not fit");
    assertThat(ByteBufUtil.hexDump(out)).isEqualTo("02006f00");
  }

  @Test
  void theRpcIdOfAnyValidBodyIsWhatProtobufReads() throws IOException {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      byte[] body = randomBody(random);
      Frames.write(out, 1, body, body.length, 0);
    }

    assertThat(Decoded.from(bytes()))
        .hasSize(3000)
        .anyMatch(frame -> frame.rpcId() < 0)
        .allMatch(frame -> frame.rpcId() != Frame.MALFORMED)
        .allMatch(frame -> frame.rpcId() == frame.rpcIdByProtobuf());
  }

  /** The reverse does not hold: protobuf still reads groups, which proto3 never writes. */
  @Test
  void aDamagedBodyIsMalformedOrReadAsProtobufReadsIt() throws IOException {
    Random random = new Random(2);
    for (int i = 0; i < 5000; i++) {
      byte[] body = randomBody(random);
      body = Arrays.copyOf(body, Math.max(1, body.length - random.nextInt(3)));
      body[random.nextInt(body.length)] = (byte) random.nextInt();
      Frames.write(out, 1, body, body.length, 0);
    }

    assertThat(Decoded.from(bytes()))
        .filteredOn(frame -> frame.rpcId() != Frame.MALFORMED)
        .hasSizeBetween(500, 4500)
        .allMatch(frame -> frame.rpcId() == frame.rpcIdByProtobuf());
  }

  private static byte[] randomBody(Random random) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream body = CodedOutputStream.newInstance(bytes, 64);
    for (int fields = random.nextInt(6); fields > 0; fields--) {
      int number = random.nextBoolean() ? 90 : 1 + random.nextInt(1 << random.nextInt(29));
      switch (random.nextInt(5)) {
        case 0 -> body.writeFixed32(number, random.nextInt());
        case 1 -> body.writeFixed64(number, random.nextLong());
        case 2 -> body.writeBytes(number, ByteString.copyFrom(randomBody(random)));
        default -> body.writeInt64(number, random.nextLong() >> random.nextInt(64));
      }
    }
    body.flush();
    return bytes.toByteArray();
  }

  private byte[] bytes() {
    return ByteBufUtil.getBytes(out);
  }
}
