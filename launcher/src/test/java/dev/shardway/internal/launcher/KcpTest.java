package dev.shardway.internal.launcher;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.Message;
import dev.shardway.client.Client;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.connection.Offence;
import dev.shardway.internal.fixtures.FreePorts;
import dev.shardway.internal.fixtures.KcpBridge;
import dev.shardway.internal.kcp.KcpConnector;
import dev.shardway.internal.net.Transport;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2M_Echo;
import dev.shardway.proto.C2M_TestActorRequest;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.M2C_Echo;
import dev.shardway.proto.M2C_TestActorResponse;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Ping;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Gate has two loops, and stands behind a router. */
class KcpTest {
  private static final String TOWN = "maps: [{name: town, navmesh: 'builtin:town'}]\n";
  private static final String KCP = TOWN + "clients: {kcp: {enabled: true}}\n";

  @TempDir static Path folder;
  private static InProcessCluster cluster;
  private static Nat nat;
  private static String gate;

  @BeforeAll
  static void start() throws IOException {
    gate = "127.0.0.1:" + FreePorts.next();
    nat = Nat.before(Address.parse(gate).socket());
    cluster = new InProcessCluster(folder, KCP + "limits: {messages-per-second: 0}");
    cluster.start("realm-1", "map-1");
    String keys = "client: {listen: '" + gate + "', advertise: '127.0.0.1:" + nat.port() + "'}";
    cluster.processKeys("threads: 2, " + keys).start("gate-1").processKeys("");
  }

  @AfterEach
  void heal() {
    nat.lose(0);
  }

  @AfterAll
  static void stop() {
    cluster.close();
    nat.close();
  }

  @Test
  void aClientOnAnotherKcpPlaysThroughLoss() {
    try (KcpBridge toRealm = new KcpBridge(cluster.realm().toString());
        KcpBridge toGate = new KcpBridge(gate);
        Wire realm = new Wire(Address.parse(toRealm.address()));
        Wire player = new Wire(Address.parse(toGate.address()))) {
      var login = C2R_Login.newBuilder().setAccount(Wire.newAccount()).setPassword("111111");
      long key = realm.call(login.build(), R2C_Login.class).getKey();
      player.call(C2G_LoginGate.newBuilder().setKey(key).build(), G2C_LoginGate.class);
      player.enterMap().click(-8, -8);
      player.awaitPath(player.unitId, -8, -8);
      var large = C2M_TestActorRequest.newBuilder().setInfo("x".repeat(60_000)).build();
      player.call(large, M2C_TestActorResponse.class);

      // More than a window in each direction.
      player.write(pings(20_000));
      player.await(R2C_Ping.class, reply -> reply.getRpcId() == 20_000);
      assertThat(player.all(R2C_Ping.class).stream().map(R2C_Ping::getRpcId).toList())
          .isEqualTo(IntStream.rangeClosed(1, 20_000).boxed().toList());

      player.write(new byte[2]);
      player.awaitClosed();
      assertThat(cluster.count(Offence.BAD_LENGTH.text())).isOne();
      assertThat(cluster.count(Offence.BROKEN_DATAGRAM.text())).isZero();
    }
  }

  @Test
  void aSessionOutlastsLossThenANewAddressAndThenTheEndOfUdp() {
    Echoes echoes = new Echoes();
    try (Client client = Client.builder(cluster.realm().toString()).kcp().build()) {
      Session session = client.login(Wire.newAccount(), "111111", echoes).join();
      session.enterMap().join();
      nat.lose(0.1);
      echoes.exchange(session, 200);
      assertThat(session.isOnKcp()).isTrue();
      assertThat(echoes.resumes).hasValue(0);

      nat.lose(0);
      nat.forgetMappings();
      echoes.exchange(session, 20);
      assertThat(session.isOnKcp()).isTrue();
      assertThat(echoes.resumes).hasValue(1);
      assertThat(cluster.count(Offence.STRAY_DATAGRAM.text())).isPositive();

      nat.lose(1);
      echoes.exchange(session, 20);
      assertThat(session.isOnKcp()).isFalse();
      assertThat(echoes.resumes).hasValue(2);
    }
  }

  @Test
  void kcpIsOffUnlessAskedForAndAClientThenUsesTcp() throws Exception {
    cluster.settings(TOWN).start("realm-2");
    Address plain = cluster.node("realm-2").clientAddress().orElseThrow();
    try (Sessions sessions = new Sessions(plain);
        Client client = Client.builder(plain.toString()).kcp().build()) {
      assertThatThrownBy(sessions::open).hasMessageContaining("unreachable");
      assertThat(client.login(Wire.newAccount(), "111111").join().isOnKcp()).isTrue();
    }
  }

  @Test
  void theLimitsOfTcpHoldAndNoHeaderIsBelieved() throws Exception {
    cluster
        .settings(
            TOWN
                + "clients: {kcp: {enabled: true}, trusted-proxies: [127.0.0.1]}\n"
                + "limits: {connections-per-address: 2, login-timeout: 1h}")
        .start("realm-3");
    try (Sessions sessions = new Sessions(cluster.node("realm-3").clientAddress().orElseThrow())) {
      Channel first = sessions.open();
      Channel second = sessions.open();
      assertThat(sessions.open().closeFuture().await(60, SECONDS)).isTrue();
      assertThat(cluster.count(Offence.TOO_MANY_CONNECTIONS.text())).isOne();

      // A Realm that has just stood still forgives a flood.
      InProcessCluster.await(
          () -> {
            first.writeAndFlush(Unpooled.wrappedBuffer(pings(5000)));
            return first.closeFuture().await(2, SECONDS);
          });
      assertThat(cluster.count(Offence.FLOOD.text())).isOne();

      // It is read as the start of a frame, which the rest fills.
      second.write(Unpooled.copiedBuffer("PROXY TCP4 192.0.2.1 127.0.0.1 1 1\r\n", US_ASCII));
      second.writeAndFlush(Unpooled.wrappedBuffer(new byte[1 << 16]));
      assertThat(second.closeFuture().await(60, SECONDS)).isTrue();
      assertThat(cluster.count(Offence.UNKNOWN_OPCODE.text())).isOne();
    }
  }

  private static byte[] pings(int count) {
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    IntStream.rangeClosed(1, count)
        .forEach(rpcId -> frames.writeBytes(Wire.frame(C2R_Ping.getDefaultInstance(), rpcId)));
    return frames.toByteArray();
  }

  private static final class Echoes implements SessionListener {
    final AtomicInteger resumes = new AtomicInteger();

    private final List<Long> heard = new CopyOnWriteArrayList<>();
    private long sent;

    /** Each comes back once, and in order. */
    void exchange(Session session, int count) {
      for (int i = 0; i < count; i++) {
        session.send(C2M_Echo.newBuilder().setValue(sent++).build());
      }
      InProcessCluster.await(() -> heard.size() >= sent);
      assertThat(heard).isEqualTo(LongStream.range(0, sent).boxed().toList());
    }

    @Override
    public void onMessage(Session session, Message message) {
      if (message instanceof M2C_Echo echo) {
        heard.add(echo.getValue());
      }
    }

    @Override
    public void onResumed(Session session) {
      resumes.incrementAndGet();
    }
  }

  /** Bare streams, on which nothing is read. */
  private static final class Sessions implements AutoCloseable {
    private final EventLoopGroup loops = Transport.newGroup("kcp-test", 1);
    private final InetSocketAddress server;

    Sessions(Address server) {
      this.server = server.socket();
    }

    Channel open() throws Exception {
      CompletableFuture<Channel> opened = new CompletableFuture<>();
      Runnable failed = () -> opened.completeExceptionally(new IOException("unreachable"));
      loops.execute(() -> KcpConnector.connect(loops.next(), server, opened::complete, failed));
      return opened.get(60, SECONDS);
    }

    @Override
    public void close() {
      loops.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    }
  }
}
