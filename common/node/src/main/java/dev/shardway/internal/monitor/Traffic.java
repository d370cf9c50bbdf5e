package dev.shardway.internal.monitor;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.util.concurrent.atomic.LongAdder;

/** Counts client connections, and their bytes once for each read from or write to a socket. */
@ChannelHandler.Sharable
final class Traffic extends ChannelDuplexHandler {
  private final LongAdder open = new LongAdder();
  private final LongAdder received = new LongAdder();
  private final LongAdder sent = new LongAdder();

  Traffic(Metrics metrics) {
    metrics.gauge("client.connections", "Open client connections", open::doubleValue);
    metrics.counter("client.received.bytes", "Bytes from clients", received::sum);
    metrics.counter("client.sent.bytes", "Bytes for clients", sent::sum);
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    open.increment();
    context.channel().closeFuture().addListener(_ -> open.decrement());
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    received.add(((ByteBuf) message).readableBytes());
    context.fireChannelRead(message);
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    sent.add(((ByteBuf) message).readableBytes());
    context.write(message, promise);
  }
}
