package dev.shardway.internal.net;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.channel.EventLoopGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransportTest {
  private final EventLoopGroup group = Transport.newGroup("test", 1);

  @AfterEach
  void stop() {
    group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  @Test
  void namesAPortInUse() {
    var any = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    var taken = (InetSocketAddress) Transport.listen(group, any, _ -> {}).localAddress();

    assertThatThrownBy(() -> Transport.listen(group, taken, _ -> {}))
        .hasMessage("cannot listen on 127.0.0.1:%d: the port is in use", taken.getPort());
  }

  @Test
  void namesAnUnknownHost() {
    var unknown = InetSocketAddress.createUnresolved("nowhere.invalid", 1);

    assertThatThrownBy(() -> Transport.listen(group, unknown, _ -> {}))
        .hasMessage("cannot listen on nowhere.invalid:1: the host name is unknown");
  }
}
