package dev.shardway.client;

import io.netty.channel.Channel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The client's side of TLS, which checks a server's certificate and its name. For any thread. */
final class Tls {
  private final SslContext context;
  private final ServerAddress firstRealm;

  /** Without authorities, those of the JVM are trusted. */
  Tls(@Nullable Path authorities, ServerAddress firstRealm) {
    this.firstRealm = firstRealm;
    SslContextBuilder builder =
        SslContextBuilder.forClient()
            .sslProvider(SslProvider.JDK)
            .endpointIdentificationAlgorithm("HTTPS");
    try {
      context =
          (authorities == null ? builder : builder.trustManager(authorities.toFile())).build();
    } catch (IllegalArgumentException | SSLException e) {
      String source = authorities == null ? "the JVM's trust store" : authorities.toString();
      throw new IllegalArgumentException("cannot read any certificate from " + source, e);
    }
  }

  void secure(Channel channel, ServerAddress server, Duration timeout) {
    // A Realm names a Gate by its IP address, which few certificates bear.
    String name = (server.role().equals(firstRealm.role()) ? server : firstRealm).host();
    SslHandler handler =
        context.newHandler(channel.alloc(), name.replaceAll("[\\[\\]]", ""), server.port());
    handler.setHandshakeTimeoutMillis(timeout.toMillis());
    channel.pipeline().addFirst(handler);
  }
}
