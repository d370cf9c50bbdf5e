package dev.shardway.internal.gate;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.connection.ViewBatch;
import dev.shardway.internal.connection.ViewWriter;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.proto.G2R_GetLoginKey;
import dev.shardway.internal.proto.Gate_Announce;
import dev.shardway.internal.proto.Gate_Announced;
import dev.shardway.internal.proto.M2G_View;
import dev.shardway.internal.proto.R2G_GetLoginKey;
import dev.shardway.internal.proto.Topic_Publish;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.G2C_Notice;
import io.netty.buffer.ByteBufAllocator;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** The sessions of one event loop. It issues keys to Realms, and fans scenes' views out. */
final class GateLoop extends Actor {
  private static final int VIEW = MessageType.of(M2G_View.class).opcode();
  private static final Handlers<GateLoop> HANDLERS =
      new Handlers<GateLoop>()
          .onRequest(R2G_GetLoginKey.class, GateLoop::issueKey)
          .onMessage(Topic_Publish.class, (gate, post) -> gate.subscribers.publish(post))
          .onRequest(Gate_Announce.class, GateLoop::announce);

  /** A client that can resume pings when it is idle, so after this long it is gone. */
  private static final Duration SILENCE = Duration.ofSeconds(30);

  final LoginKeys keys;
  final Reception reception;
  final Characters characters;
  final Errands errands;
  final SeatReports seats;
  final GameLoop home;
  final Supplier<OpcodeTable> messages = () -> edition().messages();
  final ViewWriter views;
  final Subscribers subscribers = new Subscribers();

  private final Long2ObjectOpenHashMap<Session> sessions = new Long2ObjectOpenHashMap<>();
  private Edition edition;
  private volatile int players;
  private GateAddress address = new GateAddress("", "");

  GateLoop(
      ActorLoop loop,
      LoginKeys keys,
      Reception reception,
      Characters characters,
      Errands errands,
      SeatReports seats,
      GameLoop home,
      Edition edition) {
    super(new Strand(loop), loop.id());
    this.keys = keys;
    this.reception = reception;
    this.characters = characters;
    this.home = home;
    this.edition = edition;
    this.errands = errands;
    this.seats = seats;
    views = new ViewWriter(loop);
    loop.onInterruption(this::interrupted);
  }

  GateLoop openAt(GateAddress address) {
    this.address = address;
    start();
    every(SILENCE.dividedBy(6), this::endSilentSessions);
    if (seats.isCapped()) {
      every(
          Duration.ZERO,
          SeatReports.PERIOD,
          () ->
              seats.taken(
                  this, sessions.values().stream().flatMap(session -> session.login().stream())));
    }
    return this;
  }

  /** For any thread. */
  int players() {
    return players;
  }

  Edition edition() {
    return edition;
  }

  void reload(Edition next) {
    edition = next;
    List.copyOf(sessions.values()).forEach(session -> session.reload(next));
  }

  void add(Session session) {
    sessions.put(session.id().value(), session);
    players = sessions.size();
  }

  void remove(Session session) {
    sessions.remove(session.id().value());
    players = sessions.size();
  }

  /** Ends up to so many sessions whose clients will resume, and returns how many it ended. */
  int sendAway(int most) {
    List<Session> leaving =
        sessions.values().stream().filter(Session::canResume).limit(most).toList();
    leaving.forEach(Session::end);
    return leaving.size();
  }

  private void endSilentSessions() {
    long since = now() - SILENCE.toNanos();
    if (!loop().hasJustStalled()) {
      sessions.values().stream()
          .filter(session -> session.canResume() && session.client.lastHeard() < since)
          .toList()
          .forEach(Session::end);
    }
  }

  GateLoop endSessions() {
    List.copyOf(sessions.values()).forEach(Session::end);
    return this;
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    if (post.opcode == VIEW) {
      fanOut(post);
    } else {
      HANDLERS.dispatch(this, post);
    }
  }

  private void fanOut(Envelope batch) {
    long scene = batch.sender;
    long now = now();
    ViewBatch.read(
        batch.body,
        batch.length,
        ByteBufAllocator.DEFAULT,
        (id, frames, isFar) -> {
          Session session = sessions.get(id);
          if (session != null) {
            session.show(scene, frames, isFar, now);
          }
        });
  }

  private G2R_GetLoginKey issueKey(R2G_GetLoginKey request) {
    long key = keys.issue(request);
    return G2R_GetLoginKey.newBuilder()
        .setKey(key)
        .setAddress(address.forLevel(request.getLevel()))
        .build();
  }

  private Gate_Announced announce(Gate_Announce request) {
    G2C_Notice notice = G2C_Notice.newBuilder().setText(request.getText()).build();
    int told = 0;
    for (Session session : List.copyOf(sessions.values())) {
      told += session.show(notice) ? 1 : 0;
    }
    return Gate_Announced.newBuilder().setClients(told).build();
  }

  private void interrupted(InstanceId peer) {
    List.copyOf(sessions.values()).forEach(session -> session.interrupted(peer));
  }
}
