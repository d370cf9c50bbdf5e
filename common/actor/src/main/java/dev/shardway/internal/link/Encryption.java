package dev.shardway.internal.link;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;

/** TLS beneath the links, for the connections that a process accepts and those that it makes. */
public record Encryption(SslContext accepting, SslContext connecting) {
  static void secure(Channel channel, SslContext context) {
    SslHandler handler =
        new SslHandler(context.newEngine(channel.alloc())) {
          // A farewell could wait on a stuck peer, and a link notices missing bytes by itself.
          @Override
          public void close(ChannelHandlerContext pipeline, ChannelPromise promise) {
            pipeline.close(promise);
          }
        };
    // The link's own deadlines cover the handshake.
    handler.setHandshakeTimeoutMillis(0);
    channel.pipeline().addFirst(handler);
  }
}
