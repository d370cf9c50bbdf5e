package dev.shardway.client;

import com.google.protobuf.Descriptors.FileDescriptor;
import dev.shardway.assets.AssetUpdater;
import dev.shardway.assets.UpdateResult;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.net.Transport;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.C2R_ChangePassword;
import dev.shardway.proto.C2R_Hello;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.C2R_Register;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Level0Proto;
import dev.shardway.proto.Level1Proto;
import dev.shardway.proto.Level2Proto;
import dev.shardway.proto.R2C_ChangePassword;
import dev.shardway.proto.R2C_Hello;
import dev.shardway.proto.R2C_Register;
import io.netty.channel.EventLoopGroup;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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
  final boolean knowsGame;
  final Duration timeout;
  final int level;
  final Incidents incidents = new Incidents();
  final Executor callbacks;
  final Duration resumeFor;
  final Duration heartbeat;
  final Dialer dialer;
  final @Nullable Tls tls;
  final boolean kcp;

  private final @Nullable Assets assets;
  private final long release;
  private final Set<Thread> updates = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();

  private Client(Builder builder) {
    dialer = new Dialer(this, builder.realms);
    tls = builder.tls;
    kcp = builder.kcp;
    resumeFor = builder.resumeFor;
    heartbeat = builder.heartbeat;
    timeout = builder.timeout;
    level = builder.level;
    assets = builder.assets;
    release = builder.release;
    callbacks =
        builder.executor == null ? Runnable::run : new Callbacks(builder.executor, incidents);
    messages = OpcodeTable.of().with(builder.files, builder.loader);
    knowsGame = messages.all().stream().anyMatch(MessageType::isOfGame);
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

  /** Asks the Realm for its protocol levels, its patch address and the oldest asset release. */
  public CompletableFuture<R2C_Hello> hello() {
    return handOver(dialer.askRealm(C2R_Hello.getDefaultInstance(), R2C_Hello.class));
  }

  /** Makes an account. */
  public CompletableFuture<@Nullable Void> register(String account, String password) {
    var request = C2R_Register.newBuilder().setAccount(account).setPassword(password).build();
    return this.<@Nullable Void>handOver(
        dialer.askRealm(request, R2C_Register.class).<@Nullable Void>thenApply(_ -> null));
  }

  /** Changes an account's password, and ends its session. See {@link Session#changePassword}. */
  public CompletableFuture<@Nullable Void> changePassword(
      String account, String oldPassword, String newPassword) {
    return changePassword(account, oldPassword, newPassword, 0);
  }

  CompletableFuture<@Nullable Void> changePassword(
      String account, String oldPassword, String newPassword, long keptLogin) {
    var request =
        C2R_ChangePassword.newBuilder()
            .setAccount(account)
            .setOldPassword(oldPassword)
            .setNewPassword(newPassword)
            .setKeepLogin(keptLogin)
            .build();
    return this.<@Nullable Void>handOver(
        dialer.askRealm(request, R2C_ChangePassword.class).<@Nullable Void>thenApply(_ -> null));
  }

  public CompletableFuture<Session> login(String account, String password) {
    return login(account, password, new SessionListener() {});
  }

  /**
   * Logs in at the Realm, then at the Gate that it names. A failed login ends with a {@link
   * RequestException}, leaves no connection open, and tells the listener of nothing but the queue.
   */
  public CompletableFuture<Session> login(
      String account, String password, SessionListener listener) {
    CompletableFuture<Session> result = new CompletableFuture<>();
    logIn(account, password, listener, result);
    return result;
  }

  /**
   * Updates the {@linkplain Builder#assets asset folder} from the Realm's patch address, then logs
   * in. If the Realm names no address, it just logs in. Cancelling the future stops the update.
   *
   * @param goOn is told how the update ended, where listeners run. {@code UpdateResult::isCurrent}
   *     insists on success. If it says no, the future fails with {@code ASSETS_TOO_OLD}.
   * @throws IllegalStateException if the client has no asset folder
   */
  public CompletableFuture<Session> updateThenLogin(
      String account, String password, SessionListener listener, Predicate<UpdateResult> goOn) {
    Assets folder = assets;
    if (folder == null) {
      throw new IllegalStateException("an update needs the builder's assets(folder)");
    }
    CompletableFuture<Session> result = new CompletableFuture<>();
    Thread update =
        Thread.ofVirtual()
            .unstarted(
                () -> {
                  try {
                    update(folder, goOn);
                    logIn(account, password, listener, result);
                  } catch (InterruptedException _) {
                    fail(
                        result,
                        new RequestException(
                            ErrorCode.NOT_DELIVERED_VALUE, "the client is closed"));
                  } catch (ExecutionException | RuntimeException e) {
                    fail(result, e);
                  }
                });
    updates.add(update);
    result.whenComplete(
        (_, _) -> {
          updates.remove(update);
          update.interrupt();
        });
    update.start();
    return result;
  }

  /** Closes every session. Unless a network thread calls it, it waits for those threads. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      updates.forEach(Thread::interrupt);
      dialer.close();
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

  /** A future that ends as this one does, but where callbacks run. */
  <T extends @Nullable Object> CompletableFuture<T> handOver(CompletableFuture<T> outcome) {
    CompletableFuture<T> result = new CompletableFuture<>();
    outcome.whenComplete(
        (value, error) -> {
          if (error == null) {
            callbacks.execute(() -> result.complete(value));
          } else {
            fail(result, error);
          }
        });
    return result;
  }

  boolean isReply(int opcode) {
    MessageType request = messages.find(opcode - 1);
    return request != null && request.hasReply();
  }

  void listenerFailed(SessionListener listener, RuntimeException error) {
    incidents.count("a session listener failed", listener.getClass().getName(), error);
  }

  void fail(CompletableFuture<?> result, Throwable error) {
    boolean wrapped = error instanceof CompletionException || error instanceof ExecutionException;
    Throwable cause = wrapped && error.getCause() != null ? error.getCause() : error;
    callbacks.execute(() -> result.completeExceptionally(cause));
  }

  private void update(Assets folder, Predicate<UpdateResult> goOn)
      throws InterruptedException, ExecutionException {
    String address =
        dialer.askRealm(C2R_Hello.getDefaultInstance(), R2C_Hello.class).get().getPatchUrl();
    if (address.isEmpty()) {
      return;
    }
    UpdateResult outcome = folder.update(address);
    if (!CompletableFuture.supplyAsync(() -> goOn.test(outcome), callbacks).get()) {
      throw new RequestException(
          ErrorCode.ASSETS_TOO_OLD_VALUE, "stopped after the update: " + outcome.message());
    }
  }

  private void logIn(
      String account,
      String password,
      SessionListener listener,
      CompletableFuture<Session> result) {
    var login = C2R_Login.newBuilder().setAccount(account).setPassword(password).setLevel(level);
    CompletableFuture<Long> installed =
        assets == null
            ? CompletableFuture.completedFuture(release)
            : CompletableFuture.supplyAsync(assets::release, Thread::startVirtualThread);
    installed
        .thenCompose(
            number -> new Login(this, listener, result).run(login.setRelease(number).build()))
        .whenComplete(
            (_, error) -> {
              if (error != null) {
                fail(result, error);
              }
            });
  }

  /** A client's settings. */
  public static final class Builder {
    private final List<ServerAddress> realms = new ArrayList<>();
    private final Set<FileDescriptor> files = new LinkedHashSet<>();
    private Duration timeout = Duration.ofSeconds(15);
    private Duration resumeFor = Duration.ofSeconds(60);
    private Duration heartbeat = Duration.ofSeconds(5);
    private int threads = 1;
    private int level = 1;
    private @Nullable Tls tls;
    private boolean kcp;
    private ClassLoader loader = Client.class.getClassLoader();
    private @Nullable Executor executor;
    private @Nullable Assets assets;
    private long release;

    private Builder(ServerAddress realm) {
      realms.add(realm);
      files.add(Level0Proto.getDescriptor());
      files.add(Level1Proto.getDescriptor());
      files.add(Level2Proto.getDescriptor());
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

    /** Speaks TLS, trusting the JVM's authorities. A Gate must bear the first Realm's name. */
    public Builder tls() {
      tls = new Tls(null, realms.getFirst());
      return this;
    }

    /** As {@link #tls()}, but trusts only the certificates in this PEM file. */
    public Builder tls(Path authorities) {
      tls = new Tls(authorities, realms.getFirst());
      return this;
    }

    /** Tries KCP first for each connection, and uses TCP where that has no answer in a second. */
    public Builder kcp() {
      kcp = true;
      return this;
    }

    /** Adds another Realm of the cluster, for when those before it cannot be reached. */
    public Builder spareRealm(String realm) {
      realms.add(ServerAddress.parse("Realm", realm));
      return this;
    }

    /**
     * How long a session of level 1 and up tries to resume after its connection breaks; 60 s by
     * default. Zero turns resuming off, so that a session ends with its connection.
     */
    public Builder resumeFor(Duration limit) {
      if (limit.isNegative() || limit.toDays() > 0) {
        throw new IllegalArgumentException("resuming lasts from 0 to under a day, not " + limit);
      }
      resumeFor = limit;
      return this;
    }

    Builder heartbeat(Duration period) {
      heartbeat = period;
      return this;
    }

    /** Adds a game's own .proto file, so that its pushed messages reach listeners. */
    public Builder messages(FileDescriptor file) {
      files.add(file);
      return this;
    }

    /** Where the classes of all {@link #messages} are, if the library's own loader lacks them. */
    public Builder classLoader(ClassLoader loader) {
      this.loader = loader;
      return this;
    }

    /** The protocol level to speak: 0, 1 or 2. The default is 1, and a new game wants 2. */
    public Builder level(int level) {
      if (level < 0 || level > MessageType.NEWEST_LEVEL) {
        throw new IllegalArgumentException(
            "the protocol level must be from 0 to " + MessageType.NEWEST_LEVEL + ", not " + level);
      }
      this.level = level;
      return this;
    }

    /**
     * Runs listeners, completes futures and changes views on this executor, in order and one at a
     * time. A game loop passes {@code queue::add}, and runs what is in the queue each frame; it
     * must then never wait for a future. By default all this happens on the network threads.
     */
    public Builder callbacks(Executor executor) {
      this.executor = executor;
      return this;
    }

    /** The folder that {@link #updateThenLogin} updates. Each login states its release. */
    public Builder assets(Path folder) {
      return assets(folder, UnaryOperator.identity());
    }

    /** As {@link #assets(Path)}, with the updater's options, such as a trusted key. */
    public Builder assets(Path folder, UnaryOperator<AssetUpdater> options) {
      assets = new Assets(folder, options);
      return this;
    }

    /** The asset release that logins state, for a client without an asset folder; 0 by default. */
    public Builder release(long release) {
      if (release < 0) {
        throw new IllegalArgumentException("a release is 0 or more, not " + release);
      }
      this.release = release;
      return this;
    }

    public Client build() {
      return new Client(this);
    }
  }
}
