package dev.shardway.internal.gate;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Events;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.connection.ClientConnection;
import dev.shardway.internal.connection.Offence;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.proto.M2G_BrokenMessage;
import dev.shardway.internal.proto.M2G_Topics;
import dev.shardway.internal.proto.M2G_UnitGone;
import dev.shardway.internal.proto.Session_Kick;
import dev.shardway.internal.proto.Session_Kicked;
import dev.shardway.internal.proto.Session_Replaced;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_Notice;
import dev.shardway.proto.M2C_ViewComplete;
import io.netty.buffer.ByteBuf;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A client's connection as an actor, from its key to its end. */
final class Session extends Actor {
  private static final int REPLACED = MessageType.of(Session_Replaced.class).opcode();
  private static final int BROKEN_MESSAGE = MessageType.of(M2G_BrokenMessage.class).opcode();
  private static final int KICK = MessageType.of(Session_Kick.class).opcode();
  private static final int VIEW_COMPLETE = MessageType.of(M2C_ViewComplete.class).opcode();
  private static final MessageType NOTICE = MessageType.of(G2C_Notice.class);
  private static final MessageType TOPICS = MessageType.of(M2G_Topics.class);
  private static final MessageType UNIT_GONE = MessageType.of(M2G_UnitGone.class);
  private static final Handlers<Session> HANDLERS =
      new Handlers<Session>().onRequest(Session_Kick.class, Session::kick);

  final GateLoop gate;
  final ClientConnection client;

  final Relay relay = new Relay(this);

  /** While it is in the world. For any thread. */
  volatile @Nullable UnitId character;

  private @Nullable GameConnection game;

  private @Nullable UnitLink link;
  private @Nullable Login login;
  private boolean wasKicked;

  Session(GateLoop gate, ClientConnection client) {
    super(gate.strand());
    this.gate = gate;
    this.client = client;
    start();
    gate.add(this);
    client.onClose(this::end);
  }

  void loggedIn(Login login) {
    client.loggedIn();
    this.login = login;
    // One whose connection broke during the claim may resume, so its seat is held as any other.
    if (isStopped() && (wasKicked || !login.canResume())) {
      gate.seats.freed(gate, login);
    } else {
      gate.seats.taken(gate, Stream.of(login));
    }
  }

  /** Empty until its claim on the account has been stored. */
  Optional<Login> login() {
    return Optional.ofNullable(login);
  }

  /** Runs code with the turn of the game's actor for this client, and blocks until it has. */
  <T> T withGame(Function<GameConnection, T> code) {
    Supplier<GameConnection> living =
        () -> {
          if (isStopped()) {
            throw new Refusal(ErrorCode.UNAVAILABLE, "the connection has closed");
          }
          return game();
        };
    GameConnection actor = Errands.await(CompletableFuture.supplyAsync(living, strand()));
    return Errands.await(CompletableFuture.supplyAsync(() -> code.apply(actor), actor.strand()));
  }

  /** Once the client has been told that it is logged in. */
  void introduceToGame() {
    if (gate.edition().usesConnections() && !isStopped()) {
      GameConnection actor = game();
      actor.strand().run(() -> actor.raise(new Events.Connected(actor.face())));
    }
  }

  boolean giveToGame(MessageType type, Frame frame, int rpcId)
      throws InvalidProtocolBufferException {
    // A client whose message does not parse is expelled, as it is for any other.
    var _ = type.parse(frame.body(), frame.length());
    if (type.hasReply()) {
      relay.ask(game().id(), type, frame, rpcId);
    } else {
      relay.send(game().id(), type, frame);
    }
    return true;
  }

  void reload(Edition edition) {
    if (game != null || (login != null && edition.usesConnections())) {
      GameConnection actor = game();
      actor.strand().run(() -> actor.reload(edition));
    }
  }

  /** Sends a message that is no reply, if the client's level has it. */
  void push(int opcode, byte[] body, int length) {
    if (isOfClientsLevel(gate.edition().messages().find(opcode))) {
      client.send(opcode, body, length, 0);
    }
  }

  boolean canResume() {
    return login != null && login.canResume();
  }

  /** Puts the character in the world, and then calls one of the two. */
  void play(Login login, UnitId character, Consumer<UnitLink> entered, Consumer<Refusal> refused) {
    if (!isStopped()) {
      link = new UnitLink(this, login, character, entered, refused);
      link.route().refresh();
    }
  }

  void show(long scene, ByteBuf frames, boolean isFar, long now) {
    if (link != null) {
      link.show(scene, frames, isFar, now);
    }
  }

  void interrupted(InstanceId peer) {
    if (link != null) {
      link.interrupted(peer);
    }
  }

  /** Returns whether the client's level has notices. */
  boolean show(G2C_Notice notice) {
    boolean understands = isOfClientsLevel(NOTICE);
    if (understands) {
      client.send(NOTICE.opcode(), notice.toByteArray(), notice.getSerializedSize(), 0);
    }
    return understands;
  }

  void end() {
    end(canResume() ? Parting.INTERRUPTED : Parting.QUIT);
  }

  void endForGood() {
    end(Parting.QUIT);
  }

  void endByKick() {
    wasKicked = true;
    end(Parting.KICKED);
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    if (post.opcode == REPLACED) {
      end(Parting.INTERRUPTED);
    } else if (post.opcode == KICK) {
      HANDLERS.dispatch(this, post);
    } else if (link == null || !link.isUnit(post.sender)) {
      // A unit that has lost the character has nothing more to say to its client.
      return;
    } else if (post.opcode == UNIT_GONE.opcode()) {
      link.unitGone(((M2G_UnitGone) UNIT_GONE.parse(post.body, post.length)).getSuccessor());
    } else if (post.opcode == BROKEN_MESSAGE) {
      client.expel(Offence.BROKEN_MESSAGE);
    } else if (post.opcode == TOPICS.opcode()) {
      gate.subscribers.set(
          this, ((M2G_Topics) TOPICS.parse(post.body, post.length)).getTopicsList());
    } else if (post.opcode != VIEW_COMPLETE || !link.isViewHeldBack()) {
      // That one would have the client remove all that the held-back view was to confirm.
      push(post.opcode, post.body, post.length);
    }
  }

  private GameConnection game() {
    if (game == null) {
      game = new GameConnection(this, Objects.requireNonNull(login));
    }
    return game;
  }

  private Session_Kicked kick(Session_Kick order) {
    show(G2C_Notice.newBuilder().setText(order.getReason()).setKicked(true).build());
    endByKick();
    return Session_Kicked.getDefaultInstance();
  }

  /** Finds it through the store: it may be between two scenes, or wait for this client's return. */
  private void dismissCharacter(Parting parting) {
    Login ended = Objects.requireNonNull(login);
    gate.errands.run(
        () -> gate.reception.dismissLast(ended, parting),
        loop(),
        _ -> {},
        refusal ->
            loop()
                .incidents()
                .count(
                    "a character stays for its grace period, though its client has left",
                    ended.account() + ": " + refusal.getMessage()));
  }

  private boolean isOfClientsLevel(@Nullable MessageType type) {
    return type != null && type.level() <= client.level();
  }

  private void end(Parting parting) {
    if (isStopped()) {
      return;
    }
    if (link != null) {
      link.close(parting, () -> dismissCharacter(parting));
    } else if (parting != Parting.INTERRUPTED && login != null && login.resumes()) {
      dismissCharacter(parting);
    }
    if (login != null && parting != Parting.INTERRUPTED) {
      gate.seats.freed(gate, login);
    }
    if (game != null) {
      game.strand().run(game::stop);
    }
    stop();
    gate.remove(this);
    client.close();
  }
}
