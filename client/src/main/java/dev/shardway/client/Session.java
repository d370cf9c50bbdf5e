package dev.shardway.client;

import static dev.shardway.internal.wire.Moves.centimetres;

import com.google.protobuf.Message;
import dev.shardway.internal.net.FrameFilter;
import dev.shardway.internal.net.FrameTap;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.Actor_TransferResponse;
import dev.shardway.proto.C2G_CreateCharacter;
import dev.shardway.proto.C2G_DeleteCharacter;
import dev.shardway.proto.C2G_EnterGame;
import dev.shardway.proto.C2G_EnterMap;
import dev.shardway.proto.C2G_LeaveGame;
import dev.shardway.proto.C2G_ListCharacters;
import dev.shardway.proto.C2G_RenameCharacter;
import dev.shardway.proto.C2M_Inspect;
import dev.shardway.proto.C2M_ListLines;
import dev.shardway.proto.C2M_Steer;
import dev.shardway.proto.C2M_SwitchLine;
import dev.shardway.proto.C2M_Teleport;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.CharacterSummary;
import dev.shardway.proto.Details;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.G2C_CreateCharacter;
import dev.shardway.proto.G2C_DeleteCharacter;
import dev.shardway.proto.G2C_EnterGame;
import dev.shardway.proto.G2C_EnterMap;
import dev.shardway.proto.G2C_LeaveGame;
import dev.shardway.proto.G2C_ListCharacters;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.G2C_RenameCharacter;
import dev.shardway.proto.LineInfo;
import dev.shardway.proto.M2C_Inspect;
import dev.shardway.proto.M2C_ListLines;
import dev.shardway.proto.M2C_SwitchLine;
import dev.shardway.proto.M2C_Teleport;
import dev.shardway.proto.R2C_Ping;
import dev.shardway.proto.SceneInfo;
import dev.shardway.proto.SteerEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One logged-in account, at its character list or in the world. What one thread sends leaves in
 * order. A future that fails does so with a {@link RequestException}. At level 0, a method that
 * needs level 1 throws {@link IllegalStateException}.
 */
public final class Session implements AutoCloseable {
  private final Client client;
  private final String account;
  private final G2C_LoginGate login;
  private final SessionListener listener;
  private final ServerClock clock = new ServerClock();
  private final View view;
  private final Link gate;

  /** On the connection's loop, before its next frame is read. */
  Session(Client client, Link gate, String account, G2C_LoginGate login, SessionListener listener) {
    this.client = client;
    this.gate = gate;
    this.account = account;
    this.login = login;
    this.listener = listener;
    view = client.level == 0 ? new Level0View(this) : new PackedView(this);
    gate.listen(listener instanceof FrameTap tap ? tap : inbox());
    if (gate instanceof ResumingLink link) {
      link.report(new Outages());
    }
    gate.ended().thenAccept(cause -> client.callbacks.execute(() -> end(cause.orElse(null))));
  }

  public long accountId() {
    return login.getPlayerId();
  }

  /** Changes the account's password. From level 2, this session goes on. */
  public CompletableFuture<@Nullable Void> changePassword(String oldPassword, String newPassword) {
    long resumed = gate instanceof ResumingLink link ? link.latestLogin() : 0;
    return client.changePassword(
        account, oldPassword, newPassword, resumed == 0 ? login.getLogin() : resumed);
  }

  /** The account's characters, how many it may have, and the classes to choose from. */
  public CompletableFuture<G2C_ListCharacters> characters() {
    return request(C2G_ListCharacters.getDefaultInstance(), G2C_ListCharacters.class);
  }

  public CompletableFuture<CharacterSummary> createCharacter(String name, int classId) {
    return ask(
        C2G_CreateCharacter.newBuilder().setName(name).setClassId(classId).build(),
        G2C_CreateCharacter.class,
        G2C_CreateCharacter::getCharacter);
  }

  /**
   * Makes a character with an appearance, which is a value of the game's component for that.
   *
   * @throws IllegalStateException below level 2
   */
  public CompletableFuture<CharacterSummary> createCharacter(
      String name, int classId, Message appearance) {
    if (client.level < 2) {
      throw new IllegalStateException("an appearance needs protocol level 2");
    }
    return ask(
        C2G_CreateCharacter.newBuilder()
            .setName(name)
            .setClassId(classId)
            .setAppearance(appearance.toByteString())
            .build(),
        G2C_CreateCharacter.class,
        G2C_CreateCharacter::getCharacter);
  }

  /** At the character list, from level 2, if the game allows it. */
  public CompletableFuture<CharacterSummary> renameCharacter(long characterId, String name) {
    return ask(
        C2G_RenameCharacter.newBuilder().setCharacterId(characterId).setName(name).build(),
        G2C_RenameCharacter.class,
        G2C_RenameCharacter::getCharacter);
  }

  public CompletableFuture<@Nullable Void> deleteCharacter(long characterId) {
    return order(
        C2G_DeleteCharacter.newBuilder().setCharacterId(characterId).build(),
        G2C_DeleteCharacter.class);
  }

  /** Enters the world. The scene is then known, and its entities follow within a tick. */
  public CompletableFuture<@Nullable Void> enterGame(long characterId) {
    return order(
        C2G_EnterGame.newBuilder().setCharacterId(characterId).build(), G2C_EnterGame.class);
  }

  /**
   * Enters the world with the character played last, which is made if there is none. This is the
   * only way in at level 0.
   *
   * @return the character's id
   */
  public CompletableFuture<Long> enterMap() {
    return ask(
        C2G_EnterMap.getDefaultInstance(),
        G2C_EnterMap.class,
        reply -> {
          if (view instanceof Level0View) {
            view.ownId = reply.getUnitId();
          }
          return reply.getUnitId();
        });
  }

  /** Returns to the character list and clears the view, even if the future says that it failed. */
  public CompletableFuture<@Nullable Void> leaveGame() {
    CompletableFuture<@Nullable Void> result = new CompletableFuture<>();
    call(
        C2G_LeaveGame.getDefaultInstance(),
        G2C_LeaveGame.class,
        client.timeout,
        _ -> {
          view.clear();
          result.complete(null);
        },
        failure -> {
          view.clear();
          result.completeExceptionally(failure);
        });
    return result;
  }

  /** Asks the player's unit to walk there. The server ignores a point far off the map. */
  public void click(Position target) {
    send(Frame_ClickMap.newBuilder().setX(target.x()).setY(target.y()).setZ(target.z()).build());
  }

  /**
   * Reports where the game has moved the player's unit: 5 to 20 times a second while it moves. A
   * refusal comes as {@link SessionListener#onCorrection}. During a {@linkplain
   * SessionListener#onSlide slide} it is dropped.
   *
   * @param heading in degrees from +Z towards +X
   * @param speed in metres a second
   * @throws IllegalArgumentException if a number is not finite, or the speed is negative
   */
  public void steer(Position at, float heading, float speed, SteerEvent event) {
    report(reportOf(at, heading, speed, event));
  }

  /**
   * As the other {@code steer}, for one who goes another way than it faces. It needs level 2.
   *
   * @param course where it goes, in degrees
   */
  public void steer(Position at, float heading, float course, float speed, SteerEvent event) {
    if (client.level < 2) {
      throw new IllegalStateException("a course needs protocol level 2");
    }
    if (!Float.isFinite(course)) {
      throw new IllegalArgumentException("cannot steer on the course " + course);
    }
    report(reportOf(at, heading, speed, event).setCourse(Math.floorMod(Math.round(course), 360)));
  }

  private void report(C2M_Steer.Builder report) {
    report.setStamp(view.stamp);
    if (System.nanoTime() - view.slideEnd >= 0) {
      send(report.build());
    }
  }

  private static C2M_Steer.Builder reportOf(
      Position at, float heading, float speed, SteerEvent event) {
    if (!Float.isFinite(at.x() + at.y() + at.z() + heading + speed) || speed < 0) {
      throw new IllegalArgumentException(
          "cannot steer to " + at + " with heading " + heading + " and speed " + speed);
    }
    return C2M_Steer.newBuilder()
        .setX(centimetres(at.x()))
        .setY(centimetres(at.y()))
        .setZ(centimetres(at.z()))
        .setHeading(Math.floorMod(Math.round(heading), 360))
        .setSpeed(centimetres(speed))
        .setEvent(event);
  }

  /** Fetches the level and attributes of an entity in this session's view. */
  public CompletableFuture<Details> inspect(Entity entity) {
    // Its id may be another's by now.
    if (view.entities.get(entity.id()) != entity) {
      return CompletableFuture.failedFuture(
          new RequestException(ErrorCode.NO_SUCH_ENTITY_VALUE, entity + " is not in view"));
    }
    return ask(
        C2M_Inspect.newBuilder().setEntityId((int) entity.id()).build(),
        M2C_Inspect.class,
        M2C_Inspect::getDetails);
  }

  /** The open lines of the player's map. */
  public CompletableFuture<List<LineInfo>> lines() {
    return ask(
        C2M_ListLines.getDefaultInstance(), M2C_ListLines.class, M2C_ListLines::getLinesList);
  }

  /** The new scene follows a moment later, as it does after a teleport or a transfer. */
  public CompletableFuture<@Nullable Void> switchLine(int line) {
    return order(C2M_SwitchLine.newBuilder().setLine(line).build(), M2C_SwitchLine.class);
  }

  /** Uses the teleporter whose entity has this {@link Entity#look}. An instance is private. */
  public CompletableFuture<@Nullable Void> teleport(int teleporterId) {
    return teleport(teleporterId, "");
  }

  /** Uses a teleporter. If it leads into an instance, all who give the same key share one. */
  public CompletableFuture<@Nullable Void> teleport(int teleporterId, String instanceKey) {
    return order(
        C2M_Teleport.newBuilder().setTeleporterId(teleporterId).setInstanceKey(instanceKey).build(),
        M2C_Teleport.class);
  }

  /** Goes to the spawn point of a map, counted from 0, if the cluster allows free transfer. */
  public CompletableFuture<@Nullable Void> transfer(int mapIndex) {
    long mark = view instanceof Level0View units ? units.mark() : 0;
    return this.<Actor_TransferResponse, @Nullable Void>ask(
        Actor_TransferRequest.newBuilder().setMapIndex(mapIndex).build(),
        Actor_TransferResponse.class,
        _ -> {
          if (view instanceof Level0View units) {
            units.transferred(mark);
          }
          return null;
        });
  }

  /** Times a round trip to the Gate, without the wait for the callbacks' executor. */
  public CompletableFuture<Duration> ping() {
    long start = System.nanoTime();
    CompletableFuture<Duration> trip = new CompletableFuture<>();
    CompletableFuture<Duration> result = client.handOver(trip);
    gate.request(
        C2R_Ping.getDefaultInstance(),
        R2C_Ping.class,
        client.timeout,
        _ -> trip.complete(Duration.ofNanos(System.nanoTime() - start)),
        trip::completeExceptionally);
    return result;
  }

  /** Sends a request, with the client's timeout. */
  public <R extends Message> CompletableFuture<R> request(Message request, Class<R> replyType) {
    return request(request, replyType, client.timeout);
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
    CompletableFuture<R> result = new CompletableFuture<>();
    call(request, replyType, timeout, result::complete, result::completeExceptionally);
    return result;
  }

  /**
   * Sends a message that has no reply. A closed session drops it.
   *
   * @throws IllegalArgumentException if it is a request, or does not fit a frame
   */
  public void send(Message message) {
    checkLevel(message);
    MessageType type = MessageType.of(message.getClass());
    if (type.hasReply()) {
      throw new IllegalArgumentException(type + " has a reply: send it as a request");
    }
    gate.send(message);
  }

  /** Where the player is. Empty at the character list, and at level 0. */
  public Optional<SceneInfo> scene() {
    return Optional.ofNullable(view.scene);
  }

  /**
   * An estimate of the clock of the player's Map, in milliseconds since 1970. It may jump at a new
   * scene. Until the first, it is this machine's clock.
   */
  public long serverClock() {
    return clock.millisAt(System.nanoTime());
  }

  /** The player's own entity, once it has come into view. */
  public Optional<Entity> self() {
    return entity(view.ownId);
  }

  public Optional<Entity> entity(long id) {
    return Optional.ofNullable(view.entities.get(id));
  }

  /** The entities in view, as a live, read-only collection. */
  public Collection<Entity> entities() {
    return Collections.unmodifiableCollection(view.entities.values());
  }

  /** Also true while the session is resuming. */
  public boolean isOpen() {
    return gate.isOpen();
  }

  /** Whether its latest connection to a Gate is by KCP. That may change each time it resumes. */
  public boolean isOnKcp() {
    return gate.isOnKcp();
  }

  /** Ends the session after what has been sent, without waiting. Open requests fail. */
  @Override
  public void close() {
    gate.close();
  }

  /** A listener's exception must not cost the session a message or its connection. */
  void tell(Consumer<SessionListener> event) {
    try {
      event.accept(listener);
    } catch (RuntimeException e) {
      client.listenerFailed(listener, e);
    }
  }

  private FrameTap inbox() {
    Inbox inbox = new Inbox(client, gate, clock, view);
    if (!(listener instanceof FrameFilter filter)) {
      return inbox;
    }
    return frame -> {
      if (filter.admits(frame)) {
        inbox.pushed(frame);
      }
    };
  }

  private void end(@Nullable IOException cause) {
    view.clear();
    tell(listener -> listener.onClose(this, cause));
  }

  private <R extends Message> CompletableFuture<@Nullable Void> order(
      Message request, Class<R> replyType) {
    return this.<R, @Nullable Void>ask(request, replyType, _ -> null);
  }

  private <R extends Message, T extends @Nullable Object> CompletableFuture<T> ask(
      Message request, Class<R> replyType, Function<R, T> mapping) {
    CompletableFuture<T> result = new CompletableFuture<>();
    call(
        request,
        replyType,
        client.timeout,
        reply -> result.complete(mapping.apply(reply)),
        result::completeExceptionally);
    return result;
  }

  /** The outcome keeps its place among the pushed messages. */
  private <R extends Message> void call(
      Message request,
      Class<R> replyType,
      Duration timeout,
      Consumer<R> replied,
      Consumer<RequestException> failed) {
    checkLevel(request);
    gate.request(
        request,
        replyType,
        timeout,
        reply -> client.callbacks.execute(() -> replied.accept(reply)),
        failure -> client.callbacks.execute(() -> failed.accept(failure)));
  }

  /** The server would close the connection. */
  private void checkLevel(Message message) {
    MessageType type = MessageType.of(message.getClass());
    if (type.level() > client.level) {
      throw new IllegalStateException(type + " needs protocol level " + type.level());
    }
  }

  private final class Outages implements ResumingLink.Events {
    @Override
    public void interrupted(IOException cause) {
      client.callbacks.execute(() -> tell(to -> to.onInterrupted(Session.this, cause)));
    }

    @Override
    public void resumed() {
      client.callbacks.execute(() -> tell(to -> to.onResumed(Session.this)));
    }

    @Override
    public void streamLost() {
      client.callbacks.execute(() -> tell(to -> to.onStreamLost(Session.this)));
    }

    @Override
    public void leftWorld() {
      client.callbacks.execute(view::clear);
    }
  }
}
