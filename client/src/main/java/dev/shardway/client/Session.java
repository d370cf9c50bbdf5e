package dev.shardway.client;

import com.google.protobuf.Message;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.Actor_TransferResponse;
import dev.shardway.proto.C2G_EnterMap;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.G2C_EnterMap;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.R2C_Ping;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One logged-in account. What one thread sends leaves in order. A future that fails does so with a
 * {@link RequestException}.
 */
public final class Session implements AutoCloseable {
  private final Duration timeout;
  private final Connection gate;
  private final SessionListener listener;
  private final View view;
  private volatile long accountId;
  private volatile long unitId;

  Session(Client client, Connection gate, SessionListener listener) {
    this.gate = gate;
    this.listener = new GuardedListener(listener, client.incidents);
    timeout = client.timeout;
    view = new View(this, this.listener);
  }

  public long accountId() {
    return accountId;
  }

  /**
   * Enters the world with the account's last character.
   *
   * @return the id of the player's unit, which may come into view a moment later
   */
  public CompletableFuture<Long> enterMap() {
    return gate.request(
        C2G_EnterMap.getDefaultInstance(),
        G2C_EnterMap.class,
        timeout,
        reply -> {
          unitId = reply.getUnitId();
          return reply.getUnitId();
        });
  }

  /** Asks the player's unit to walk there. The server ignores a point far off the map. */
  public void click(Position target) {
    send(Frame_ClickMap.newBuilder().setX(target.x()).setY(target.y()).setZ(target.z()).build());
  }

  /**
   * Moves the player's unit to the spawn point of a map, counted from 0 in the cluster's order. The
   * view follows a moment later.
   */
  public CompletableFuture<@Nullable Void> transfer(int mapIndex) {
    long mark = view.mark();
    return gate.<Actor_TransferResponse, @Nullable Void>request(
        Actor_TransferRequest.newBuilder().setMapIndex(mapIndex).build(),
        Actor_TransferResponse.class,
        timeout,
        _ -> {
          view.transferred(mark, unitId);
          return null;
        });
  }

  /** Times a round trip to the Gate. */
  public CompletableFuture<Duration> ping() {
    long start = System.nanoTime();
    return gate.request(
        C2R_Ping.getDefaultInstance(),
        R2C_Ping.class,
        timeout,
        _ -> Duration.ofNanos(System.nanoTime() - start));
  }

  /** Sends a request, with the client's timeout. */
  public <R extends Message> CompletableFuture<R> request(Message request, Class<R> replyType) {
    return request(request, replyType, timeout);
  }

  /**
   * Sends a request. Its {@code RpcId} is filled in, and a reply with an {@code Error} fails the
   * future.
   *
   * @throws IllegalArgumentException if the types are no request and its reply, or the request does
   *     not fit a frame
   */
  public <R extends Message> CompletableFuture<R> request(
      Message request, Class<R> replyType, Duration timeout) {
    return gate.request(request, replyType, timeout, reply -> reply);
  }

  /**
   * Sends a message that has no reply. A closed session drops it.
   *
   * @throws IllegalArgumentException if it is a request, or does not fit a frame
   */
  public void send(Message message) {
    gate.send(message);
  }

  /** The player's own unit, once it has entered and come into view. */
  public Optional<Unit> self() {
    return unit(unitId);
  }

  public Optional<Unit> unit(long id) {
    return Optional.ofNullable(view.units.get(id));
  }

  /** The units that the server has shown on this map, as a live, read-only collection. */
  public Collection<Unit> units() {
    return Collections.unmodifiableCollection(view.units.values());
  }

  public boolean isOpen() {
    return gate.isOpen();
  }

  /** Ends the session after what has been sent, without waiting. Open requests fail. */
  @Override
  public void close() {
    gate.close();
  }

  CompletableFuture<Session> login(long key) {
    return gate.request(
            C2G_LoginGate.newBuilder().setKey(key).build(),
            G2C_LoginGate.class,
            timeout,
            this::loggedIn)
        .whenComplete(
            (_, error) -> {
              if (error != null) {
                gate.close();
              }
            });
  }

  private Session loggedIn(G2C_LoginGate reply) {
    accountId = reply.getPlayerId();
    gate.listen(
        message -> {
          view.apply(message);
          listener.onMessage(this, message);
        });
    gate.ended.thenAccept(cause -> listener.onClose(this, cause.orElse(null)));
    return this;
  }
}
