package dev.shardway.internal.connection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shardway.internal.config.TlsFiles;
import dev.shardway.internal.net.Incidents;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLException;

/** The server's side of TLS 1.2 and 1.3. Files that no client could use stop the start. */
final class Tls {
  private static final int MAX_FILE_BYTES = 1 << 20;

  private final SslContext context;
  private final Incidents incidents;

  Tls(TlsFiles files, Incidents incidents) {
    this.incidents = incidents;
    byte[] chain = read("certificate", files.certificate());
    byte[] key = read("key", files.key());
    checkCertificate(files.certificate(), chain);
    if (!new String(key, ISO_8859_1).contains("-BEGIN PRIVATE KEY-")) {
      throw mistake(
          "key",
          files.key(),
          "is not a PKCS #8 key in PEM form without a password; `openssl pkey -in OLD -out NEW`"
              + " converts other keys");
    }
    try {
      context =
          SslContextBuilder.forServer(
                  new ByteArrayInputStream(chain), new ByteArrayInputStream(key))
              .sslProvider(SslProvider.JDK)
              .protocols("TLSv1.3", "TLSv1.2")
              .build();
    } catch (IllegalArgumentException | SSLException e) {
      throw mistake("key", files.key(), "cannot be used with its certificate: " + e.getMessage());
    }
    if (!shakesHands()) {
      throw mistake("key", files.key(), "does not belong to " + files.certificate());
    }
  }

  void secure(Channel channel) {
    SslHandler handler = context.newHandler(channel.alloc());
    // The deadline for logging in covers the handshake.
    handler.setHandshakeTimeoutMillis(0);
    channel.pipeline().addLast(handler, new Failures());
  }

  private static byte[] read(String setting, Path file) {
    if (!Files.isRegularFile(file)) {
      throw mistake(setting, file, "is not a file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw mistake(setting, file, "is larger than 1 MiB");
      }
      return bytes;
    } catch (IOException e) {
      throw mistake(setting, file, "cannot be read: " + e);
    }
  }

  private static void checkCertificate(Path file, byte[] chain) {
    int start = new String(chain, ISO_8859_1).indexOf("-----BEGIN CERTIFICATE-----");
    if (start < 0) {
      throw mistake("certificate", file, "holds no certificate in PEM form");
    }
    try {
      InputStream first = new ByteArrayInputStream(chain, start, chain.length - start);
      ((X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(first))
          .checkValidity();
    } catch (CertificateException e) {
      throw mistake("certificate", file, "is damaged or out of date: " + e.getMessage());
    }
  }

  /** The JDK takes any key with any certificate, so only a handshake in memory shows a mix-up. */
  private boolean shakesHands() {
    EmbeddedChannel server = new EmbeddedChannel(context.newHandler(ByteBufAllocator.DEFAULT));
    EmbeddedChannel client = new EmbeddedChannel();
    try {
      SslHandler trial =
          SslContextBuilder.forClient()
              .sslProvider(SslProvider.JDK)
              .trustManager(InsecureTrustManagerFactory.INSTANCE)
              .build()
              .newHandler(ByteBufAllocator.DEFAULT);
      client.pipeline().addLast(trial);
      while (pass(client, server) + pass(server, client) > 0) {}
      return trial.handshakeFuture().isSuccess();
    } catch (SSLException | DecoderException _) {
      return false;
    } finally {
      discard(client);
      discard(server);
    }
  }

  private static int pass(EmbeddedChannel from, EmbeddedChannel to) {
    int count = 0;
    for (Object bytes; (bytes = from.readOutbound()) != null; count++) {
      to.writeInbound(bytes);
    }
    return count;
  }

  private static void discard(EmbeddedChannel channel) {
    channel.pipeline().close();
    channel.releaseOutbound();
  }

  private static IllegalArgumentException mistake(String setting, Path file, String problem) {
    return new IllegalArgumentException("clients.tls." + setting + ": " + file + " " + problem);
  }

  /** Keeps the cause out of the log: it may quote a login that was sent in the clear. */
  private final class Failures extends ChannelInboundHandlerAdapter {
    @Override
    public void exceptionCaught(ChannelHandlerContext pipeline, Throwable cause) {
      if (cause.getCause() instanceof SSLException failure) {
        incidents.count(
            Offence.BROKEN_TLS.text(),
            Origin.addressOf(pipeline.channel()) + ": " + failure.getClass().getSimpleName());
        pipeline.close();
      } else {
        pipeline.fireExceptionCaught(cause);
      }
    }
  }
}
