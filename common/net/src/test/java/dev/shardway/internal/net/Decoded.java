package dev.shardway.internal.net;

import com.google.protobuf.Empty;
import com.google.protobuf.InvalidProtocolBufferException;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntSupplier;

/** One call that the decoder made to its sink. */
record Decoded(int opcode, String hex, long rpcId) {
  static final Decoded BAD_LENGTH = new Decoded(-1, "", 0);

  /** Feeds the stream to a decoder, in pieces of the given sizes. */
  static List<Decoded> from(byte[] stream, IntSupplier pieces) {
    List<Decoded> found = new ArrayList<>();
    EmbeddedChannel channel =
        new EmbeddedChannel(
            new FrameDecoder(
                new FrameDecoder.Sink() {
                  @Override
                  public void frame(Frame frame) {
                    String hex = HexFormat.of().formatHex(frame.body(), 0, frame.length());
                    found.add(new Decoded(frame.opcode(), hex, frame.rpcId()));
                  }

                  @Override
                  public void badLength() {
                    found.add(BAD_LENGTH);
                  }
                }));
    for (int at = 0; at < stream.length; ) {
      int end = Math.min(stream.length, at + pieces.getAsInt());
      channel.writeInbound(Unpooled.wrappedBuffer(Arrays.copyOfRange(stream, at, end)));
      at = end;
    }
    channel.finishAndReleaseAll();
    return found;
  }

  static List<Decoded> from(byte[] stream) {
    return from(stream, () -> stream.length);
  }

  byte[] body() {
    return HexFormat.of().parseHex(hex);
  }

  /** What protobuf's own parser makes of field 90. */
  long rpcIdByProtobuf() {
    try {
      List<Long> ids = Empty.parseFrom(body()).getUnknownFields().getField(90).getVarintList();
      return ids.isEmpty() ? 0 : ids.getLast().intValue();
    } catch (InvalidProtocolBufferException _) {
      return Frame.MALFORMED;
    }
  }
}
