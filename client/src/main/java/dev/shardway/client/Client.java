package dev.shardway.client;

import com.google.protobuf.Descriptors.FileDescriptor;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.net.Transport;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Level0Proto;
import dev.shardway.proto.R2C_Login;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The way into one cluster. Any number of sessions share its threads.
 *
 * {@snippet :
 * try (Client client = Client.builder("127.0.0.1:10002").build()) {
 *   Session session = client.login("ada", "secret").join();
 *   session.enterMap().join();
 *   session.click(new Position(-5, 0, -8));
 * }
 * }
 */
public final class Client implements AutoCloseable {
  final EventLoopGroup loops;
  final OpcodeTable messages;
  final Duration timeout;
  final Incidents incidents = new Incidents();

  private final ServerAddress realm;
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  private Client(Builder builder) {
    realm = builder.realm;
    timeout = builder.timeout;
    messages = OpcodeTable.of(builder.files.toArray(FileDescriptor[]::new));
    loops = Transport.newGroup("shardway-client", builder.threads);
  }

  /**
   * Starts to describe a client.
   *
   * @param realm {@code host:port} or {@code [ipv6]:port}
   */
  public static Builder builder(String realm) {
    return new Builder(ServerAddress.parse("Realm", realm));
  }

  public CompletableFuture<Session> login(String account, String password) {
    return login(account, password, new SessionListener() {});
  }

  /**
   * Logs in at the Realm, then at the Gate that it names. A failed login ends with a {@link
   * RequestException}, leaves no connection open, and tells the listener nothing.
   */
  public CompletableFuture<Session> login(
      String account, String password, SessionListener listener) {
    C2R_Login login = C2R_Login.newBuilder().setAccount(account).setPassword(password).build();
    CompletableFuture<Session> result = new CompletableFuture<>();
    connect(realm)
        .thenCompose(
            toRealm ->
                toRealm
                    .request(login, R2C_Login.class, timeout, ticket -> ticket)
                    .whenComplete((_, _) -> toRealm.close()))
        .thenCompose(ticket -> enterGate(ticket, listener))
        .whenComplete(
            (session, error) -> {
              if (error != null) {
                result.completeExceptionally(error.getCause() == null ? error : error.getCause());
              } else if (!result.complete(session)) {
                session.close();
              }
            });
    return result;
  }

  /** Closes every session. Unless a network thread calls it, it waits for their listeners. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      connections.forEach(Connection::close);
      // As a task, since a loop that is stopping closes its sockets ahead of queued writes.
      loops.forEach(loop -> loop.execute(() -> loop.shutdownGracefully(0, 5, TimeUnit.SECONDS)));
    }
    for (var loop : loops) {
      if (loop.inEventLoop()) {
        return;
      }
    }
    loops.terminationFuture().awaitUninterruptibly();
  }

  private CompletableFuture<Session> enterGate(R2C_Login ticket, SessionListener listener) {
    ServerAddress gate;
    try {
      gate = ServerAddress.parse("Gate", ticket.getAddress());
    } catch (IllegalArgumentException e) {
      throw new RequestException(ErrorCode.CALL_FAILED_VALUE, e.getMessage() + ", from " + realm);
    }
    return connect(gate)
        .thenCompose(toGate -> new Session(this, toGate, listener).login(ticket.getKey()));
  }

  private CompletableFuture<Connection> connect(ServerAddress server) {
    Connection connection = new Connection(this, server);
    connections.add(connection);
    connection.ended.thenRun(() -> connections.remove(connection));
    if (closed.get()) {
      connection.close();
    }
    return connection.open();
  }

  /** A client's settings. */
  public static final class Builder {
    private final ServerAddress realm;
    private final Set<FileDescriptor> files = new LinkedHashSet<>();
    private Duration timeout = Duration.ofSeconds(15);
    private int threads = 1;

    private Builder(ServerAddress realm) {
      this.realm = realm;
      files.add(Level0Proto.getDescriptor());
    }

    /** The number of network threads; 1 by default. */
    public Builder threads(int threads) {
      if (threads < 1) {
        throw new IllegalArgumentException("a client needs at least 1 thread, not " + threads);
      }
      this.threads = threads;
      return this;
    }

    /** How long to wait for a connection or a reply; 15 s by default. */
    public Builder timeout(Duration timeout) {
      if (timeout.toMillis() < 1 || timeout.toDays() > 0) {
        throw new IllegalArgumentException("a timeout is from 1 ms to under a day, not " + timeout);
      }
      this.timeout = timeout;
      return this;
    }

    /** Adds a game's own .proto file, so that its pushed messages reach listeners. */
    public Builder messages(FileDescriptor file) {
      files.add(file);
      return this;
    }

    public Client build() {
      return new Client(this);
    }
  }
}
