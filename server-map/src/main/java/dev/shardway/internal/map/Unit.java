package dev.shardway.internal.map;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Events;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Answers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Timer;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Loan;
import dev.shardway.internal.game.Ownership;
import dev.shardway.internal.game.Repertoire;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.proto.Character_Return;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.G2M_Leave;
import dev.shardway.internal.proto.M2G_Attach;
import dev.shardway.internal.proto.M2G_BrokenMessage;
import dev.shardway.internal.proto.M2G_Leave;
import dev.shardway.internal.proto.M2G_UnitGone;
import dev.shardway.internal.proto.Session_Replaced;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.world.Entity;
import dev.shardway.internal.world.Watcher;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.Recipient;
import java.time.Duration;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A character's actor in one scene. It begins empty, gets its {@link Avatar} from the store or from
 * a transfer, and ends when it hands that on. It serves one session at a time.
 */
final class Unit extends GameActor {
  /** How long a unit waits for a session that is on its way. */
  static final Duration LINGER = Duration.ofSeconds(5);

  /** Autosaves fall on so many beats in an interval, so that many share one disk flush. */
  private static final int SAVE_BEATS = 10;

  private static final int DETACH = MessageType.of(G2M_Detach.class).opcode();
  private static final int RETURN = MessageType.of(Character_Return.class).opcode();

  final Scene scene;
  final Tether tether = new Tether(this);

  private final UnitId unitId;
  private @Nullable Avatar avatar;
  private @Nullable Timer linger;
  private @Nullable Lender lender;

  Unit(Scene scene, UnitId unitId) {
    super(scene.strand(), scene.home, scene.director.edition());
    this.scene = scene;
    this.unitId = unitId;
    start();
  }

  UnitId unitId() {
    return unitId;
  }

  Components components() {
    return avatar().entity.components();
  }

  Lender lender() {
    if (lender == null) {
      lender = new Lender(this);
    }
    return lender;
  }

  @Override
  public GameUnit face() {
    return avatar().face;
  }

  @Override
  public String name() {
    return "character " + unitId;
  }

  @Override
  public RandomGenerator random() {
    return scene.random;
  }

  @Override
  protected Repertoire<?> repertoireIn(Edition edition) {
    return edition.units();
  }

  @Override
  protected Optional<Loan> lendOwn(UnitId character) {
    return character.equals(unitId) ? Optional.of(lender().begin()) : Optional.empty();
  }

  @Override
  protected boolean isUrgent(int opcode) {
    return opcode == RETURN || super.isUrgent(opcode);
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

  /** Without its session's last word, the unit would stay for ever. */
  @Override
  protected boolean isVital(int opcode) {
    return opcode == DETACH;
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    MessageType type = edition().messages().find(post.opcode);
    boolean isFromClient = type != null && type.isFor(Recipient.UNIT);
    if (isFromClient && !tether.isTiedTo(post.sender)) {
      throw new Refusal(ErrorCode.NOT_DELIVERED, "the unit does not serve this connection");
    }
    try {
      if (isFromClient && !tether.admit(post)) {
        return;
      }
      if (isForGame(post.opcode)) {
        super.receive(post);
      } else {
        UnitRules.HANDLERS.dispatch(this, post);
      }
    } catch (InvalidProtocolBufferException e) {
      if (isFromClient) {
        tether.tellSession(M2G_BrokenMessage.getDefaultInstance());
      }
      throw e;
    }
  }

  @Override
  protected @Nullable Answers answersTo(Envelope post) {
    return tether.answersTo(post);
  }

  void occupy(Avatar arrived) {
    avatar = arrived;
    scene.process.census().add(this);
    scene.residents.register(unitId.value(), id(), arrived.ownership.epoch());
    Duration interval = scene.settings.autosave();
    long sinceBeat = Math.floorMod(now(), interval.toNanos() / SAVE_BEATS);
    every(interval.minusNanos(sinceBeat), interval, arrived::autosave);
    expectSession();
    scene.occupied(this);
  }

  /** Lets the game know of a character that has just come, from the store or another scene. */
  void announce(boolean isLogin) {
    // The scene may have been reloaded while the character was being read.
    face().reloaded();
    beginTimers();
    if (isLogin) {
      scene.director.raise(new Events.LoggedIn(face()));
    }
    scene.director.raise(new Events.EnteredScene(face()));
  }

  /** Retires and refuses if the store has moved on from this unit's copy. */
  void checkCurrent(long storedEpoch) {
    if (avatar != null && avatar.ownership.epoch() < storedEpoch) {
      loop().incidents().count(Ownership.FENCED, unitId);
      retire(0);
      throw new Refusal(ErrorCode.UNAVAILABLE, "the unit held a stale copy");
    }
  }

  M2G_Attach attach(G2M_Attach request) {
    tether.checkLogin(request.getLoginEpoch());
    checkCurrent(request.getStoredEpoch());
    boolean isLogin = avatar == null;
    if (isLogin) {
      occupy(Avatar.load(this));
    }
    Entity entity = avatar().entity;
    M2C_EnterScene.Builder greeting =
        M2C_EnterScene.newBuilder()
            .setScene(scene.info())
            .setEntityId(entity.id().value())
            .setStamp(avatar().control.stamp())
            .setClock(scene.process.clock(now()));
    tether.tie(request, greeting);
    scene.world.watch(
        new Watcher(entity, request.getSession(), request.getLevel(), request.getHasSeenUnits()));
    if (isLogin) {
      announce(true);
    }
    face().greet(isLogin && request.getHasSeenUnits());
    return M2G_Attach.newBuilder().setScene(scene.id().value()).build();
  }

  void detach(G2M_Detach message) {
    if (tether.isTiedTo(message.getSession())) {
      loseSession();
      if (!message.getStay()) {
        leave();
      }
    }
  }

  M2G_Leave leaveGame(G2M_Leave request) {
    tether.checkLogin(request.getLoginEpoch());
    if (request.getLoginEpoch() > tether.loginEpoch()) {
      tether.tellSession(Session_Replaced.getDefaultInstance());
    }
    tether.cut();
    if (!leave()) {
      throw new Refusal(ErrorCode.CALL_FAILED, "the last changes may not be saved");
    }
    return M2G_Leave.getDefaultInstance();
  }

  void interrupted(InstanceId peer) {
    if (tether.isTiedThrough(peer)) {
      loseSession();
      // If this process was cut off, a save is what tells whether it still owns the character.
      components().markDirty();
    }
  }

  /** Unless a session attaches in time, the unit leaves. */
  void expectSession() {
    if (linger != null) {
      linger.cancel();
    }
    linger =
        after(
            tether.canResume() ? scene.settings.resumeGrace() : LINGER,
            () -> {
              if (!tether.isTied()) {
                laterWaiting(this::leaveIfAlone);
              }
            });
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
      scene.director.raise(new Events.LeftScene(avatar.face));
    }
    tether.tellSession(M2G_UnitGone.newBuilder().setSuccessor(successor).build());
    tether.cut();
    stop();
    scene.forget(this);
  }

  private void loseSession() {
    tether.cut();
    scene.world.unwatch(avatar().entity);
    expectSession();
  }

  private void leaveIfAlone() {
    if (!tether.isTied()) {
      leave();
    }
  }

  /** Returns whether the store is known to have all that this unit held. */
  boolean leave() {
    if (avatar != null) {
      scene.director.raise(new Events.LoggingOut(avatar.face));
    }
    boolean isSaved = avatar == null || avatar.release();
    retire(0);
    return isSaved;
  }
}
