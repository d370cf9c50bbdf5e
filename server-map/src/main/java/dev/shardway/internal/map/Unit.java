package dev.shardway.internal.map;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.actor.Timer;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.M2G_Attach;
import dev.shardway.internal.proto.M2G_BrokenMessage;
import dev.shardway.internal.proto.M2G_UnitGone;
import dev.shardway.internal.proto.Session_Replaced;
import dev.shardway.internal.records.UnitId;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.internal.world.Walk;
import dev.shardway.internal.world.Watcher;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A character's actor in one scene. It begins empty, gets its {@link Avatar} from the store or from
 * a transfer, and ends when it hands that on. It serves one session at a time.
 */
public final class Unit extends Actor {
  /** How long a unit waits for a session that is on its way. */
  static final Duration LINGER = Duration.ofSeconds(5);

  final Scene scene;

  private final UnitId unitId;
  private @Nullable Avatar avatar;
  private @Nullable InstanceId session;
  private long loginEpoch;
  private @Nullable Timer linger;

  Unit(Scene scene, UnitId unitId) {
    super(scene.strand());
    this.scene = scene;
    this.unitId = unitId;
    start();
  }

  public UnitId unitId() {
    return unitId;
  }

  public Components components() {
    return avatar().components;
  }

  /** Sends a message to the unit's client, if it has one. */
  public void push(Message message) {
    if (session != null) {
      tell(session, message);
    }
  }

  Walk walk() {
    return avatar().entity.walk();
  }

  void move(Walk walk) {
    scene.world.move(avatar().entity, walk);
  }

  Avatar avatar() {
    if (avatar == null) {
      throw new Refusal(ErrorCode.NOT_DELIVERED, "the character is not here");
    }
    return avatar;
  }

  boolean isEmpty() {
    return avatar == null;
  }

  long loginEpoch() {
    return loginEpoch;
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    boolean isFromClient = OpcodeTable.CLIENT.find(post.opcode) != null;
    if (isFromClient && (session == null || session.value() != post.sender)) {
      throw new Refusal(ErrorCode.NOT_DELIVERED, "the unit does not serve this connection");
    }
    try {
      scene.process.rules().handlers().dispatch(this, post);
    } catch (InvalidProtocolBufferException e) {
      if (isFromClient) {
        push(M2G_BrokenMessage.getDefaultInstance());
      }
      throw e;
    }
  }

  void occupy(Avatar arrived, long loginEpoch) {
    avatar = arrived;
    this.loginEpoch = loginEpoch;
    scene.process.census().add(this);
    scene.residents.register(unitId.value(), id(), arrived.ownership.epoch());
    every(scene.settings.autosave(), arrived::autosave);
    expectSession();
  }

  M2G_Attach attach(G2M_Attach request) {
    scene.checkOpen();
    if (request.getLoginEpoch() < loginEpoch) {
      throw new Refusal(ErrorCode.REPLACED, "a newer login holds the account");
    }
    if (avatar == null) {
      occupy(Avatar.load(this), request.getLoginEpoch());
    }
    if (session != null && session.value() != request.getSession()) {
      push(Session_Replaced.getDefaultInstance());
    }
    session = new InstanceId(request.getSession());
    loginEpoch = request.getLoginEpoch();
    scene.world.watch(avatar().entity, new Watcher(session.value(), request.getHasSeenUnits()));
    return M2G_Attach.newBuilder().setScene(scene.id().value()).build();
  }

  void detach(G2M_Detach message) {
    if (session != null && session.value() == message.getSession()) {
      loseSession();
      if (!message.getReplaced()) {
        leave();
      }
    }
  }

  void interrupted(InstanceId peer) {
    if (session != null && session.loop().equals(peer)) {
      loseSession();
    }
  }

  /** Unless a session attaches in time, the unit leaves. */
  void expectSession() {
    if (linger != null) {
      linger.cancel();
    }
    linger = after(LINGER, () -> laterWaiting(this::leaveIfAlone));
  }

  void evict() {
    laterWaiting(this::leave);
  }

  /** Ends this actor, which no longer owns the character. The successor is 0 if unknown. */
  void retire(long successor) {
    if (isStopped()) {
      return;
    }
    if (avatar != null) {
      scene.world.remove(avatar.entity);
      scene.residents.remove(unitId.value(), id());
      scene.process.census().remove(this);
    }
    push(M2G_UnitGone.newBuilder().setSuccessor(successor).build());
    session = null;
    stop();
    scene.forget(this);
  }

  private void loseSession() {
    session = null;
    scene.world.unwatch(avatar().entity);
    expectSession();
  }

  private void leaveIfAlone() {
    if (session == null) {
      leave();
    }
  }

  private void leave() {
    if (avatar != null) {
      avatar.release();
    }
    retire(0);
  }
}
