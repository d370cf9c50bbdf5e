package dev.shardway.internal.map.unit;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Attempts;
import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Answers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.config.WorldConfig;
import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.custody.Loan;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.game.HandlerTable;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.M2G_BrokenMessage;
import dev.shardway.internal.proto.M2G_UnitGone;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.proto.PackedEntity;
import dev.shardway.internal.proto.PackedSession;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Recipient;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * A character's actor in one scene. It gets its {@link Avatar} from the store or from a hand-over,
 * and ends when it hands that on: see {@link Phase}. It serves one session at a time.
 */
public final class Unit extends GameActor {
  /** How long a seat, or a client that cannot resume, waits for a session that is on its way. */
  private static final Duration LINGER = Duration.ofSeconds(5);

  /** How long a seat waits for a parcel. Only a stalled store or a dead sender takes so long. */
  private static final Duration PARCEL_PATIENCE = Duration.ofSeconds(30);

  private static final int DETACH = MessageType.of(G2M_Detach.class).opcode();

  private final UnitId unitId;
  private final UnitHost host;
  private final UnitEvents events;
  private final UnitSession session;
  private final Grace grace = new Grace(this, this::graceEnded);
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private Phase phase = Phase.Reserved.FOR_LOGIN;

  public Unit(
      Strand strand,
      GameLoop home,
      Edition edition,
      UnitId unitId,
      UnitHost host,
      UnitEvents events) {
    super(strand, home, edition);
    this.unitId = unitId;
    this.host = host;
    this.events = events;
    session = new UnitSession(this, unitId);
    start();
    grace.start(LINGER);
  }

  public UnitId unitId() {
    return unitId;
  }

  public Phase phase() {
    return phase;
  }

  public boolean isLive() {
    return phase instanceof Phase.Live;
  }

  /** For any thread. */
  public CompletableFuture<Void> ended() {
    return ended;
  }

  public UnitHost host() {
    return host;
  }

  UnitEvents events() {
    return events;
  }

  public UnitSession session() {
    return session;
  }

  /** Refuses unless it holds the character. */
  public Avatar avatar() {
    if (phase instanceof Phase.Holding holding) {
      return holding.avatar();
    }
    throw new Refusal(ErrorCode.NOT_DELIVERED, "the character is not here");
  }

  @Override
  public dev.shardway.game.Unit face() {
    return events.faceOf(this);
  }

  @Override
  public String name() {
    return "character " + unitId;
  }

  @Override
  public RandomGenerator random() {
    return host.space().random();
  }

  /** Keeps a login's seat for longer. A character that is here keeps the grace period it has. */
  public void renewSeat() {
    if (phase.equals(Phase.Reserved.FOR_LOGIN)) {
      grace.start(LINGER);
    }
  }

  /** Keeps the seat for a hand-over, unless a later one has it, or the character is here. */
  public void expect(long handover, InstanceId source, long epoch) {
    if (phase instanceof Phase.Reserved seat && epoch >= seat.epoch()) {
      become(new Phase.Reserved(handover, source, epoch));
      grace.start(PARCEL_PATIENCE);
    }
  }

  /** If so, nobody has loaded the character here since the hand-over was offered. */
  public boolean expects(long handover) {
    return phase instanceof Phase.Reserved seat && seat.handover() == handover;
  }

  /** Takes a character that a commit has given to this scene, and whose entity is in the world. */
  public void arrive(
      CharacterRecord owned, Entity entity, PackedEntity parcel, UnitEvents.Entry entry) {
    session.unpack(parcel.getSession(), entry == UnitEvents.Entry.SCENE_MOVE);
    occupy(owned, entity, new Lease(this, custody(), owned.document()));
    grace.unpack(parcel.getSession());
    if (parcel.hasCrossing()) {
      avatar().control().goOnFrom(parcel.getCrossing());
      avatar().missBroadcastsSince(parcel.getCrossing());
    } else if (entry == UnitEvents.Entry.SCENE_MOVE) {
      // Its client has heard none of those that this scene tells of.
      avatar().missBroadcastsSince(PackedCrossing.newBuilder().setClock(clock()).build());
    }
    beginTimers(parcel.getCrossing().getTimerNanosList());
    events.entered(this, entry);
  }

  /** Retires if the store has moved on from this unit's copy, and returns whether it has. */
  public boolean retireIfOlderThan(long storedEpoch) {
    boolean isStale =
        phase instanceof Phase.Live(Avatar avatar) && avatar.lease().epoch() < storedEpoch;
    if (isStale) {
      loop().incidents().count(Lease.FENCED, unitId);
      retire(0);
    }
    return isStale;
  }

  /** Claims the character from the store, unless {@code admission} throws. It waits. */
  void load(Consumer<CharacterRecord> admission) {
    host.checkOpen();
    become(new Phase.Loading());
    try {
      CharacterRecord stored = custody().readCharacter(this, unitId);
      Point at =
          host.entranceFor(stored)
              .orElseThrow(
                  () -> new Refusal(ErrorCode.UNAVAILABLE, "the character is in another scene"));
      // Before the claim, so that a build which cannot read the character leaves it as it was.
      Components components = readComponents(stored.components());
      admission.accept(stored);
      Lease lease = Lease.claim(this, custody(), stored.document(), host.id());
      EntityInfo.Builder look = host.dress(unitId, stored, components);
      occupy(stored, host.space().world().add(look, components, at, now()), lease);
      avatar().noteStoredPlace();
    } finally {
      if (phase instanceof Phase.Loading) {
        become(Phase.Reserved.FOR_LOGIN);
        grace.start(LINGER);
      }
    }
  }

  /**
   * Refuses while a parcel can still come, since it holds the client's stream, which a copy from
   * the store would lack. It waits if this is a hand-over's seat, and the parcel may come
   * meanwhile.
   */
  void checkNoParcelIsDue() {
    if (!(phase instanceof Phase.Reserved seat) || seat.handover() == 0) {
      return;
    }
    boolean isDue =
        custody().readCharacter(this, unitId).document().owner() == host.id().value()
            && !await(custody().owners().isGone(seat.source()));
    if (!isLive() && (isDue || phase != seat)) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the character is on its way");
    }
  }

  private void occupy(CharacterRecord record, Entity entity, Lease lease) {
    Control control =
        new Control(this, session, host.space(), entity, lease.epoch(), record.speedDebt());
    entity.setPilot(control);
    Avatar avatar = new Avatar(this, host.key(), record, entity, lease, control);
    lease.onLost(() -> retire(0));
    new SaveBeats(host.config().world().autosave()).start(this, unitId, avatar::autosave);
    awaitSession();
    become(new Phase.Live(avatar));
  }

  void announce(UnitEvents.Entry entry) {
    beginTimers();
    events.entered(this, entry);
  }

  /** Messages to or from that loop may have been lost, such as a session's last. */
  public void interrupted(InstanceId peer) {
    if (session.isTiedThrough(peer)) {
      loseSession();
      avatar().lease().doubt();
    }
    if (isWaiting() || phase instanceof Phase.Committing) {
      // An attachment from there may be under way or queued.
      later(
          () -> {
            if (session.isTiedThrough(peer)) {
              session.askToAttachAgain();
              loseSession();
            }
          });
    }
  }

  void gainSession() {
    grace.stop();
  }

  void loseSession() {
    session.cut();
    if (!(phase instanceof Phase.HandedOver)) {
      host.space().world().unwatch(avatar().entity());
    }
    awaitSession();
  }

  private void awaitSession() {
    WorldConfig world = host.config().world();
    grace.start(session.canResume() ? world.resumeGrace() : LINGER, world.longestStay());
  }

  private void graceEnded() {
    if (stayIfVetoed().isEmpty()) {
      leave();
    }
  }

  /** Whether its client has gone, and the game keeps it in the world. */
  public boolean isKept() {
    return grace.isKept();
  }

  /** For a unit without a session. After a refusal it leaves by itself, as soon as it may. */
  Optional<Refusal> stayIfVetoed() {
    if (isLive() && grace.mayStay() && edition().vetoes().covers(Attempts.Leave.class)) {
      try {
        checkAttempt(new Attempts.Leave(face()));
      } catch (Refusal veto) {
        grace.prolong();
        return Optional.of(veto);
      }
    }
    return Optional.empty();
  }

  @Override
  protected boolean keeps(Key key) {
    return (isLive() || phase instanceof Phase.Lent) && key.equals(CharacterRecord.key(unitId));
  }

  @Override
  protected Loan beginLoan(boolean load) {
    if (load && phase instanceof Phase.Reserved) {
      checkNoParcelIsDue();
      if (!isLive()) {
        load(_ -> {});
        announce(UnitEvents.Entry.LOGIN);
      }
    }
    if (!isLive()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the character is not here");
    }
    Avatar avatar = liveAvatar();
    avatar.lease().finishWriting();
    become(new Phase.Lent(avatar));
    Document lent = avatar.lease().lend(avatar.toStored());
    return new Loan(lent, lent::save, () -> endLoan(avatar, lent.body()));
  }

  private void endLoan(Avatar avatar, BsonDocument lent) {
    Components changed;
    try {
      BsonDocument stored = avatar.lease().takeBack(lent);
      avatar.adopt(stored);
      changed = stored == lent ? null : readComponents(CharacterRecord.componentsIn(stored));
    } catch (Refusal movedOn) {
      // This copy stays frozen, and is never saved.
      loop().incidents().count("a character could not be taken back", name(), movedOn);
      beforeMail(() -> retire(0));
      return;
    }
    become(new Phase.Live(avatar));
    if (changed != null) {
      // The borrower may have renamed it.
      host.space()
          .world()
          .describe(
              avatar.entity(), avatar.entity().info().toBuilder().setName(avatar.record().name()));
    }
    events.resumed(this, changed);
  }

  /** Freezes the character, since a change would miss the copy that goes to the store. */
  public Avatar beginCommit() {
    Avatar avatar = liveAvatar();
    become(new Phase.Committing(avatar));
    return avatar;
  }

  /** The commit is known not to have happened. */
  public void playOn() {
    become(new Phase.Live(avatar()));
    events.resumed(this, null);
  }

  public void handedOver(boolean isSameScene) {
    become(new Phase.HandedOver(avatar(), isSameScene));
  }

  /** What the next unit needs to serve the same client. */
  public PackedSession packSession() {
    return grace.pack(session.pack());
  }

  /** Waits for the store, however long that takes. Returns whether it has all that this held. */
  public boolean leave() {
    boolean isSaved = true;
    if (isLive()) {
      events.loggingOut(this);
      Avatar avatar = beginCommit();
      host.space().remove(avatar.entity());
      isSaved = avatar.lease().release(avatar.toStored());
    }
    retire(0);
    return isSaved;
  }

  /** Gives up a seat that no character has taken. */
  public void retireIfEmpty() {
    if (phase instanceof Phase.Reserved) {
      retire(0);
    }
  }

  /** Ends this actor, which no longer owns the character. The successor is 0 if unknown. */
  public void retire(long successor) {
    if (phase instanceof Phase.Gone) {
      return;
    }
    if (phase instanceof Phase.Holding holding) {
      // A hand-over has taken the entity out, or has left it as a ghost.
      if (!(phase instanceof Phase.HandedOver)) {
        host.space().remove(holding.avatar().entity());
      }
      events.left(this);
    }
    session.tellSession(M2G_UnitGone.newBuilder().setSuccessor(successor).build());
    session.cut();
    stop();
    become(new Phase.Gone());
    ended.complete(null);
  }

  @Override
  protected HandlerTable<?> handlersIn(Edition edition) {
    return edition.units();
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
    if (isFromClient && !session.isTiedTo(post.sender)) {
      throw new Refusal(ErrorCode.NOT_DELIVERED, "the unit does not serve this connection");
    }
    try {
      if (isFromClient && !session.admit(post)) {
        return;
      }
      if (isForGame(post.opcode)) {
        super.receive(post);
      } else {
        UnitHandlers.TABLE.dispatch(this, post);
      }
    } catch (InvalidProtocolBufferException e) {
      if (isFromClient) {
        session.tellSession(M2G_BrokenMessage.getDefaultInstance());
      }
      throw e;
    }
  }

  @Override
  protected @Nullable Answers answersTo(Envelope post) {
    return session.answersTo(post);
  }

  private Avatar liveAvatar() {
    if (phase instanceof Phase.Live(Avatar avatar)) {
      return avatar;
    }
    throw new IllegalStateException(name() + " is not present, so it cannot be changed");
  }

  private void become(Phase next) {
    strand().checkTurn();
    Phase former = phase;
    if (!former.mayLeadTo(next)) {
      throw new IllegalStateException(name() + " cannot go from " + former + " to " + next);
    }
    phase = next;
    host.changed(this, former);
  }
}
