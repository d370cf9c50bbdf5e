package dev.shardway.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.protobuf.ByteString;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2R_Resume;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.R2C_Resume;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Gets a session back to a Gate: its tokens, tries, pauses and deadline. For the link's loop. */
final class Redial {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final int TOKEN_BYTES = 32;
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final long LAST_PAUSE_MILLIS = 1000;
  private static final Duration LONGEST_STEP = Duration.ofSeconds(5);
  private static final Set<Integer> FINAL_REFUSALS =
      Set.of(
          ErrorCode.CANNOT_RESUME_VALUE,
          ErrorCode.REPLACED_VALUE,
          ErrorCode.NO_SUCH_CHARACTER_VALUE,
          ErrorCode.STORED_BY_NEWER_BUILD_VALUE);

  private final Client client;
  private final ResumingLink link;
  private final EventLoop loop;
  private final String account;
  private final Duration step;
  private ByteString token;

  /** Sent to a Gate that did not confirm it, so it may have replaced the token. */
  private @Nullable ByteString offered;

  /** The number that the Gate gave the latest resumed login, or 0. For any thread. */
  volatile long latestLogin;

  private @Nullable Connection latest;
  private @Nullable Future<?> giveUp;
  private String problem = "";
  private long deadline;
  private long pauseMillis;
  private int realmTurn;

  Redial(Client client, ResumingLink link, EventLoop loop, String account, ByteString token) {
    this.client = client;
    this.link = link;
    this.loop = loop;
    this.account = account;
    this.token = token;
    step = client.timeout.compareTo(LONGEST_STEP) < 0 ? client.timeout : LONGEST_STEP;
  }

  static ByteString newToken() {
    byte[] bytes = new byte[TOKEN_BYTES];
    RANDOM.nextBytes(bytes);
    return ByteString.copyFrom(bytes);
  }

  /** Unless it starts afresh, the pauses and the deadline of the last outage go on. */
  void start(IOException cause, boolean afresh) {
    long now = System.nanoTime();
    problem = String.valueOf(cause.getMessage());
    if (afresh) {
      deadline = now + client.resumeFor.toNanos();
      pauseMillis = 0;
    }
    giveUp = loop.schedule(this::giveUp, deadline - now, NANOSECONDS);
    tryAfterPause();
  }

  void stop() {
    cancelDeadline();
    hangUp();
  }

  private void tryAfterPause() {
    // Spread, so that the clients of a dead Gate do not come back in waves.
    long millis = pauseMillis + ThreadLocalRandom.current().nextLong(pauseMillis + 1);
    pauseMillis = Math.clamp(2 * pauseMillis, FIRST_PAUSE_MILLIS, LAST_PAUSE_MILLIS);
    loop.schedule(this::attempt, millis, MILLISECONDS);
  }

  private void attempt() {
    var request = C2R_Resume.newBuilder().setAccount(account).setToken(token).build();
    dial(client.dialer.realms.get(realmTurn))
        .thenCompose(realm -> realm.ask(request, R2C_Resume.class, step))
        .thenCompose(
            ticket ->
                dial(Dialer.gateAt(ticket.getAddress()))
                    .thenCompose(gate -> logIn(gate, ticket.getKey())))
        .whenComplete(
            (_, error) -> {
              if (!link.isOpen()) {
                return;
              }
              if (error == null) {
                cancelDeadline();
                latest = null;
                link.resumed();
              } else {
                failed(error instanceof CompletionException ? error.getCause() : error);
              }
            });
  }

  private CompletableFuture<Connection> dial(ServerAddress server) {
    hangUp();
    if (!link.isOpen()) {
      return CompletableFuture.failedFuture(new IOException("the session is closed"));
    }
    latest = client.dialer.connection(server, loop);
    return latest.open(step);
  }

  /** A token is always offered the same successor, so at most two can be the valid one. */
  private CompletableFuture<?> logIn(Connection gate, long key) {
    ByteString next = offered == null ? newToken() : offered;
    offered = next;
    var login = C2G_LoginGate.newBuilder().setKey(key).setResumeToken(next).build();
    return gate.ask(login, G2C_LoginGate.class, step)
        .thenCompose(
            reply -> {
              latestLogin = reply.getLogin();
              token = next;
              offered = null;
              return link.reenter(gate);
            });
  }

  private void failed(@Nullable Throwable error) {
    hangUp();
    int code = error instanceof RequestException refusal ? refusal.code() : 0;
    problem = error == null ? problem : String.valueOf(error.getMessage());
    if (code == ErrorCode.CANNOT_RESUME_VALUE && offered != null) {
      // Only in this order is a refusal of both final: a slow Gate may swap them between two tries.
      token = offered;
      offered = null;
      attempt();
    } else if (FINAL_REFUSALS.contains(code)) {
      link.end(new IOException("cannot resume: " + problem, error));
    } else {
      realmTurn = (realmTurn + 1) % client.dialer.realms.size();
      tryAfterPause();
    }
  }

  private void giveUp() {
    link.end(
        new IOException("could not resume in " + client.resumeFor.toMillis() + " ms: " + problem));
  }

  private void cancelDeadline() {
    if (giveUp != null) {
      giveUp.cancel(false);
    }
  }

  private void hangUp() {
    if (latest != null) {
      latest.close();
      latest = null;
    }
  }
}
