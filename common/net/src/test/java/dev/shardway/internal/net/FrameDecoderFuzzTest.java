package dev.shardway.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A plain run replays the corpus. To fuzz: {@code JAZZER_FUZZ=1 mvn test -pl common/net -am
 * -Dtest=FrameDecoderFuzzTest}.
 */
class FrameDecoderFuzzTest {
  static Stream<byte[]> corpus() {
    return Stream.of(
            "05006f00d00501050011270a0161", // a ping and a login
            "02006f00000002006f00", // length 0 between two frames
            "01006f", // length 1
            "ffff6f000102", // a frame that never ends
            "0e006f00d005ffffffffffffffffff01", // RpcId -1
            "0f006f00d005ffffffffffffffffffff01", // a number of 11 bytes
            "04006f00d005", // a tag without its value
            "08006f000affffffff07", // a field longer than its frame
            "0d006f000affffffffffffffffff01", // a field of negative length
            "04006f000b0c", // a group
            "04006f000001", // field 0
            "07006f000a03d00501", // an RpcId within another field
            "08006f00d00501d00502", // two RpcIds
            "09006f00d0858080800007") // an overlong tag
        .map(HexFormat.of()::parseHex);
  }

  @MethodSource("corpus")
  @FuzzTest(maxDuration = "1m")
  void decodesAsAPlainReadingOfTheBytesDoes(byte[] stream) {
    if (stream == null) {
      return;
    }
    Random splits = new Random(stream.length);
    List<Decoded> found = Decoded.from(stream, () -> 1 + splits.nextInt(12));

    assertThat(found).map(frame -> frame.opcode() + " " + frame.hex()).isEqualTo(plainly(stream));
    assertThat(found)
        .allMatch(
            frame -> frame.rpcId() == Frame.MALFORMED || frame.rpcId() == frame.rpcIdByProtobuf());
  }

  private static List<String> plainly(byte[] stream) {
    List<String> frames = new ArrayList<>();
    ByteBuffer in = ByteBuffer.wrap(stream).order(ByteOrder.LITTLE_ENDIAN);
    while (in.remaining() >= 2) {
      int length = in.getChar();
      if (length < 2) {
        frames.add(Decoded.BAD_LENGTH.opcode() + " ");
      }
      if (length < 2 || length > in.remaining()) {
        break;
      }
      int opcode = in.getChar();
      byte[] body = new byte[length - 2];
      in.get(body);
      frames.add(opcode + " " + HexFormat.of().formatHex(body));
    }
    return frames;
  }
}
