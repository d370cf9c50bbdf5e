package dev.shardway.internal.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.CorruptedFrameException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * The receiving end of a stream. It counts what has arrived, so a new connection can go on there.
 */
final class Inbound {
  private static final int ACKNOWLEDGE_EVERY_BYTES = 256 << 10;

  final long stream;
  final InetSocketAddress senderAddress;

  /** The stream back to the sender was given up, so answers to this one may have been lost. */
  boolean lostAnswers;

  private final Links links;
  private Channel channel;
  private long received;
  private long acknowledged;

  Inbound(Links links, long stream, InetSocketAddress senderAddress, Channel channel) {
    this.links = links;
    this.stream = stream;
    this.senderAddress = senderAddress;
    this.channel = channel;
  }

  /** Returns the offset at which the sender must go on. */
  long readFrom(Channel next) {
    if (next != channel) {
      channel.close();
    }
    channel = next;
    channel.pipeline().addLast(new Reader());
    return received;
  }

  boolean isConnected() {
    return channel.isActive();
  }

  void acknowledge() {
    if (channel.isWritable()) {
      acknowledged = received;
      channel.writeAndFlush(channel.alloc().buffer().writeIntLE(Long.BYTES).writeLongLE(received));
    }
  }

  void close() {
    channel.close();
  }

  private final class Reader extends ByteToMessageDecoder {
    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
      while (context.channel() == channel && in.readableBytes() >= Integer.BYTES) {
        int length = in.getIntLE(in.readerIndex());
        if (length < Envelope.HEADER || length > Envelope.HEADER + Envelope.MAX_BODY) {
          throw new CorruptedFrameException("an envelope of " + length + " bytes");
        }
        if (in.readableBytes() < Integer.BYTES + length) {
          break;
        }
        received += Integer.BYTES + length;
        links.deliver(in);
      }
      if (received - acknowledged >= ACKNOWLEDGE_EVERY_BYTES) {
        acknowledge();
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      if (!(cause instanceof IOException)) {
        links.server.incidents.count("an inner link failed", senderAddress, cause);
      }
      context.close();
    }
  }
}
