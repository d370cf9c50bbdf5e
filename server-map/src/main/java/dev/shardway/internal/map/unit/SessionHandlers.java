package dev.shardway.internal.map.unit;

import com.google.protobuf.Message;
import dev.shardway.game.Attempts;
import dev.shardway.game.Refusal;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Watcher;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.G2M_Leave;
import dev.shardway.internal.proto.G2M_ViewBudget;
import dev.shardway.internal.proto.M2G_Attach;
import dev.shardway.internal.proto.M2G_Detach;
import dev.shardway.internal.proto.M2G_Leave;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.proto.Session_Replaced;
import dev.shardway.internal.proto.Veto;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.SceneInfo;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** What a unit does when a Gate's session begins or ends. */
final class SessionHandlers {
  /** Tells the game's refusal of an entry from the server's own, which a Gate tries again. */
  private static final class Vetoed extends RuntimeException {
    private final Veto veto;

    Vetoed(Refusal refusal) {
      super(refusal.getMessage(), refusal, false, false);
      veto = pack(refusal);
    }
  }

  private SessionHandlers() {}

  /** It waits unless the unit is live. */
  static M2G_Attach attach(Unit unit, G2M_Attach request) {
    unit.checkNoParcelIsDue();
    unit.session().checkLogin(request.getLoginEpoch());
    if (unit.retireIfOlderThan(request.getStoredEpoch())) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the unit held a stale copy");
    }
    boolean isLogin = !unit.isLive();
    if (isLogin) {
      try {
        unit.load(stored -> checkEntry(unit, request, stored));
      } catch (Vetoed vetoed) {
        unit.afterAnswering(unit::retireIfEmpty);
        return M2G_Attach.newBuilder().setVeto(vetoed.veto).build();
      }
    }
    tie(unit, request);
    if (isLogin) {
      unit.announce(UnitEvents.Entry.LOGIN);
    }
    unit.events().attached(unit, isLogin && request.getHasSeenUnits());
    return M2G_Attach.newBuilder().setScene(unit.host().id().value()).build();
  }

  /** It may wait. A goodbye counts also from a session that had not attached here yet. */
  static M2G_Detach detach(Unit unit, G2M_Detach message) {
    UnitSession session = unit.session();
    if (session.isTiedTo(message.getSession())) {
      unit.loseSession();
    }
    boolean leaves =
        !message.getStay()
            && unit.isLive()
            && !session.isTied()
            && message.getLoginEpoch() >= session.loginEpoch();
    if (leaves) {
      if (message.getMayBeVetoed() && unit.stayIfVetoed().isPresent()) {
        session.dropStream();
      } else {
        unit.leave();
      }
    }
    return M2G_Detach.newBuilder().setHasLeft(leaves).build();
  }

  /** It waits. */
  static M2G_Leave leave(Unit unit, G2M_Leave request) {
    UnitSession session = unit.session();
    unit.checkNoParcelIsDue();
    session.checkLogin(request.getLoginEpoch());
    if (request.getLoginEpoch() > session.loginEpoch()) {
      session.tellSession(Session_Replaced.getDefaultInstance());
    }
    if (session.isTied()) {
      unit.loseSession();
    }
    Optional<Refusal> veto = request.getMayBeVetoed() ? unit.stayIfVetoed() : Optional.empty();
    if (veto.isPresent()) {
      session.dropStream();
      return M2G_Leave.newBuilder().setVeto(pack(veto.get())).build();
    }
    if (!unit.leave()) {
      throw new Refusal(ErrorCode.CALL_FAILED, "the last changes may not be saved");
    }
    return M2G_Leave.getDefaultInstance();
  }

  static void setViewBudget(Unit unit, G2M_ViewBudget order) {
    World world = unit.host().space().world();
    world.setBudget(unit.avatar().entity(), viewBudget(unit, order.getBudget()));
  }

  /** Serves the session from now on, and starts it from an empty view. */
  private static void tie(Unit unit, G2M_Attach request) {
    UnitHost host = unit.host();
    Entity entity = unit.avatar().entity();
    Control control = unit.avatar().control();
    unit.gainSession();
    Optional<PackedCrossing> gap = unit.avatar().takeBroadcastGap();
    List<Message> missed =
        gap.map(crossing -> host.broadcastsSince(crossing, entity)).orElse(List.of());
    SceneInfo scene = host.info();
    unit.session()
        .tie(
            request,
            M2C_EnterScene.newBuilder()
                .setScene(
                    request.getLevel() >= 2 ? scene : scene.toBuilder().clearRegionSize().build())
                .setEntityId(entity.id().value())
                .setStamp(control.stamp())
                .setClock(unit.strand().clock().instant().toEpochMilli()));
    control.greeted();
    missed.forEach(unit.session()::tellSession);
    int budget = viewBudget(unit, request.getViewBudget());
    Watcher watcher =
        new Watcher(
            entity, request.getSession(), request.getLevel(), request.getHasSeenUnits(), budget);
    host.space().world().watch(watcher);
    gap.map(crossing -> unit.nanosSince(crossing.getClock()) + crossing.getViewAgeNanos())
        .map(Duration::ofNanos)
        .ifPresent(host::viewResumed);
  }

  /** The lower of the cluster's and that of the client's link. 0 is none. */
  private static int viewBudget(Unit unit, int ofLink) {
    return IntStream.of(unit.host().config().world().viewBudget(), ofLink)
        .filter(limit -> limit > 0)
        .min()
        .orElse(0);
  }

  private static void checkEntry(Unit unit, G2M_Attach request, CharacterRecord stored) {
    // A document that still names an owner was in the world when its Map died.
    boolean resumes = request.getLoginEpoch() != request.getFirstLoginEpoch();
    boolean isRecovery = request.getHasSeenUnits() || (resumes && stored.document().owner() != 0);
    if (isRecovery || !unit.edition().vetoes().covers(Attempts.Enter.class)) {
      return;
    }
    var attempt =
        new Attempts.Enter(unit.unitId(), stored.name(), unit.copyOf(stored), unit.events().face());
    try {
      unit.checkAttempt(attempt);
    } catch (Refusal refusal) {
      throw new Vetoed(refusal);
    }
  }

  private static Veto pack(Refusal refusal) {
    return Veto.newBuilder()
        .setCode(refusal.code())
        .setMessage(Objects.toString(refusal.getMessage(), ""))
        .build();
  }
}
