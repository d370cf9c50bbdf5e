package dev.shardway.internal.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/** Cuts a client connection's bytes into frames. It holds at most one unfinished frame. */
public final class FrameDecoder extends ByteToMessageDecoder {
  /** Takes what the decoder finds. */
  public interface Sink {
    void frame(Frame frame);

    /** Nothing after a bad length can be framed, so this is the last call. */
    void badLength();
  }

  private final Sink sink;
  private boolean broken;

  public FrameDecoder(Sink sink) {
    this.sink = sink;
  }

  @Override
  protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
    Frame frame = Frame.OF_THREAD.get();
    while (!broken && in.readableBytes() >= Short.BYTES) {
      int length = in.getUnsignedShortLE(in.readerIndex());
      if (length < Short.BYTES) {
        broken = true;
        sink.badLength();
      } else if (in.readableBytes() < Short.BYTES + length) {
        return;
      } else {
        frame.reset(in.skipBytes(Short.BYTES).readUnsignedShortLE(), length - Short.BYTES);
        in.readBytes(frame.body(), 0, frame.length());
        sink.frame(frame);
      }
    }
    if (broken) {
      in.skipBytes(in.readableBytes());
    }
  }
}
