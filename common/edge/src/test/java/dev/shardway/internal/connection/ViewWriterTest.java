package dev.shardway.internal.connection;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.link.LinkServer;
import dev.shardway.internal.link.LinkSettings;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.net.Transport;
import dev.shardway.proto.Recipient;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ViewWriterTest {
  private static final long SECOND = 1_000_000_000;

  private final EventLoopGroup group = Transport.newGroup("view-writer-test", 1);
  private final Socket socket = new Socket();
  private ActorLoop loop;
  private ClientConnection client;
  private ViewWriter writer;

  @BeforeEach
  void connect() throws IOException {
    Incidents incidents = new Incidents();
    ClusterConfig config =
        ClusterConfigs.parse("the test", "development: true", Path.of(""), Path.of(""), Map.of());
    var links = new LinkServer(new byte[1], _ -> Optional.empty(), LinkSettings.DEFAULT, incidents);
    loop = new ActorLoop(InstanceId.service(1, 0), group.next(), links, incidents);
    CompletableFuture<ClientConnection> accepted = new CompletableFuture<>();
    ClientPort port = new ClientPort(config, incidents);
    Channel listener =
        Transport.listen(
            group,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            channel ->
                port.accept(
                    channel,
                    () ->
                        accepted.complete(
                            new ClientConnection(loop, channel, Recipient.GATE, config))));
    socket.connect(listener.localAddress());
    socket.setSoTimeout(60_000);
    client = accepted.join();
  }

  @AfterEach
  void stop() throws IOException {
    socket.close();
    group.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  @Test
  void farNewsWaitsOnlyWhileTheLoopHasManyViewsToWrite() throws Exception {
    onLoop(
        () -> {
          writer = new ViewWriter(loop, 2);
          long start = loop.now();
          assertThat(unsentAfter("a", true, start)).isZero();
          assertThat(unsentAfter("b", true, start)).isZero();
          assertThat(unsentAfter("c", true, start)).isZero();
          assertThat(unsentAfter("d", true, start + SECOND)).isEqualTo(1);
          assertThat(unsentAfter("e", true, start + 2 * SECOND)).isZero();
          return true;
        });

    assertThat(read(5)).isEqualTo("abcde");
  }

  @Test
  void itLeavesInOrderWithNearNewsAFullPacketOrAPushAndAtTheLatestByItself() throws Exception {
    String packet = "x".repeat(ViewWriter.MOST_HELD_BYTES);
    long busy =
        onLoop(
            () -> {
              writer = new ViewWriter(loop, 0);
              long now = loop.now() + SECOND;
              assertThat(unsentAfter("a", true, now)).isEqualTo(1);
              assertThat(unsentAfter("b", true, now)).isEqualTo(2);
              assertThat(unsentAfter("c", false, now)).isZero();
              assertThat(unsentAfter("d", true, now)).isEqualTo(1);
              assertThat(unsentAfter(packet, true, now)).isZero();
              assertThat(unsentAfter("e", true, now)).isEqualTo(1);
              client.send(0x4141, new byte[0], 0, 0);
              return now;
            });
    assertThat(onLoop(client::unsentBytes)).isZero();
    String first = "abcd" + packet + "e\2\0AA";
    assertThat(read(first.length())).isEqualTo(first);
    assertThat(onLoop(() -> unsentAfter("f", true, busy + 1))).isEqualTo(1);

    assertThat(read(1)).isEqualTo("f");
  }

  private int unsentAfter(String news, boolean isFar, long now) {
    ByteBuf frames = Unpooled.copiedBuffer(news, US_ASCII);
    writer.write(client, frames, isFar, now);
    frames.release();
    return client.unsentBytes();
  }

  private <T> T onLoop(Callable<T> code) throws Exception {
    return group.submit(code).get();
  }

  private String read(int bytes) throws IOException {
    return new String(socket.getInputStream().readNBytes(bytes), US_ASCII);
  }
}
