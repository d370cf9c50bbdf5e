package dev.shardway.internal.gate;

import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Route;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.G2M_Detach;
import dev.shardway.internal.proto.G2M_Leave;
import dev.shardway.internal.proto.M2G_Attach;
import dev.shardway.internal.proto.M2G_Detach;
import dev.shardway.internal.proto.M2G_Leave;
import dev.shardway.proto.ErrorCode;
import io.netty.buffer.ByteBuf;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a session attached to its character, wherever that is. Entering, following a transfer and
 * coming back after a Map's death are the same search: for the actor that the last one named, or
 * else the one that the store leads to.
 */
final class UnitLink implements Route.Resolver {
  private static final Duration ENTRY_PATIENCE = Duration.ofSeconds(20);
  private static final Duration RETURN_PATIENCE = Duration.ofSeconds(60);
  private static final long FIRST_RETRY_MILLIS = 10;
  private static final long LAST_RETRY_MILLIS = 500;

  private enum Phase {
    ENTERING,
    IN_WORLD,
    CLOSED
  }

  private final Session session;
  private final Login login;
  private final UnitId character;
  private final Consumer<UnitLink> entered;
  private final Consumer<Refusal> refused;
  private final Route route;
  private final ViewFeed feed;
  private Phase phase = Phase.ENTERING;

  /** The actor last asked to attach. */
  private @Nullable InstanceId unit;

  /** Those whose answer to an attachment never came, and that may serve this session too. */
  private final Set<InstanceId> inDoubt = new HashSet<>(0);

  private long scene;
  private long successor;
  private long deadline;
  private long retryMillis;
  private boolean hasLeft;

  UnitLink(
      Session session,
      Login login,
      UnitId character,
      Consumer<UnitLink> entered,
      Consumer<Refusal> refused) {
    this.session = session;
    this.login = login;
    this.character = character;
    this.entered = entered;
    this.refused = refused;
    route = new Route(session.loop(), this);
    feed = new ViewFeed(session, this);
  }

  Route route() {
    return route;
  }

  boolean isUnit(long actor) {
    return unit != null && unit.value() == actor;
  }

  /** A scene that the character has left may still send a tick. */
  void show(long fromScene, ByteBuf frames, boolean isFar, long now) {
    if (fromScene == scene) {
      feed.show(frames, isFar, now);
    }
  }

  boolean isViewHeldBack() {
    return feed.isWaiting();
  }

  /** For a fresh view. One that is searching gets that anyway. */
  void attachAgain() {
    if (unit != null && scene != 0) {
      unitGone(unit.value());
    }
  }

  void unitGone(long successor) {
    this.successor = successor;
    route.refresh();
  }

  void interrupted(InstanceId peer) {
    if (unit != null && scene != 0 && unit.loop().equals(peer)) {
      // If only the link broke, the unit is still there, and the store need not be asked.
      successor = successor == 0 ? unit.value() : successor;
      route.refresh();
    }
  }

  /** Behind all that the client has sent. The link is closed when the callback runs. */
  void leave(Consumer<Outcome<M2G_Leave>> left) {
    G2M_Leave request =
        G2M_Leave.newBuilder().setLoginEpoch(login.epoch()).setMayBeVetoed(true).build();
    session.ask(
        route,
        request,
        M2G_Leave.class,
        Actor.DEADLINE,
        outcome -> {
          if (outcome instanceof Outcome.Replied<M2G_Leave>(var reply) && reply.hasVeto()) {
            // The unit has let this session go, and stays. A kick must still find it.
            unit = null;
            close(Parting.QUIT, () -> {});
            left.accept(
                new Outcome.Refused<>(reply.getVeto().getCode(), reply.getVeto().getMessage()));
            return;
          }
          hasLeft = outcome instanceof Outcome.Replied;
          close(Parting.QUIT, () -> {});
          left.accept(outcome);
        });
  }

  /** {@code unconfirmed} runs if the character was to leave, and no unit says that it has. */
  void close(Parting parting, Runnable unconfirmed) {
    boolean unitStays = parting == Parting.INTERRUPTED;
    phase = Phase.CLOSED;
    session.character = null;
    session.gate.subscribers.set(session, List.of());
    route.close();
    InstanceId last = unit;
    unit = null;
    scene = 0;
    inDoubt.remove(last);
    detachThoseInDoubt(parting);
    if (hasLeft) {
      return;
    }
    if (last != null) {
      session.ask(
          last,
          detachment(parting),
          M2G_Detach.class,
          Actor.DEADLINE,
          outcome -> {
            hasLeft =
                outcome instanceof Outcome.Replied<M2G_Detach>(var reply) && reply.getHasLeft();
            if (!unitStays && !hasLeft) {
              unconfirmed.run();
            }
          });
    } else if (!unitStays) {
      unconfirmed.run();
    }
  }

  private void detachThoseInDoubt(Parting parting) {
    inDoubt.forEach(actor -> session.tell(actor, detachment(parting)));
    inDoubt.clear();
  }

  private G2M_Detach detachment(Parting parting) {
    return G2M_Detach.newBuilder()
        .setSession(session.id().value())
        .setLoginEpoch(login.epoch())
        .setStay(parting == Parting.INTERRUPTED)
        .setMayBeVetoed(parting != Parting.KICKED)
        .build();
  }

  @Override
  public void resolve(Route unused) {
    scene = 0;
    deadline =
        session.now() + (phase == Phase.ENTERING ? ENTRY_PATIENCE : RETURN_PATIENCE).toNanos();
    retryMillis = FIRST_RETRY_MILLIS;
    search();
  }

  private void search() {
    GateLoop gate = session.gate;
    if (phase == Phase.CLOSED) {
      return;
    }
    if (successor != 0) {
      InstanceId named = new InstanceId(successor);
      successor = 0;
      attach(new Reception.Found(named, 0));
    } else {
      gate.errands.run(
          () -> gate.reception.findUnit(login, character), gate.loop(), this::attach, this::failed);
    }
  }

  private void attach(Reception.Found found) {
    if (phase == Phase.CLOSED) {
      return;
    }
    unit = found.unit();
    G2M_Attach request =
        G2M_Attach.newBuilder()
            .setSession(session.id().value())
            .setLoginEpoch(login.epoch())
            .setCanResume(login.canResume())
            .setFirstLoginEpoch(login.firstEpoch())
            .setStoredEpoch(found.storedEpoch())
            .setLevel(session.client.level())
            .setViewBudget(feed.budget())
            .setHasSeenUnits(phase == Phase.IN_WORLD)
            .build();
    session.ask(
        unit,
        request,
        M2G_Attach.class,
        Actor.DEADLINE,
        outcome -> {
          switch (outcome) {
            case Outcome.Replied<M2G_Attach>(var reply) -> attached(found.unit(), reply);
            case Outcome.Failure<M2G_Attach> failure -> {
              if (failure instanceof Outcome.Unknown && phase != Phase.CLOSED) {
                inDoubt.add(found.unit());
              }
              failed(new Refusal(failure.code(), failure.message()));
            }
          }
        });
  }

  private void attached(InstanceId found, M2G_Attach reply) {
    if (phase == Phase.CLOSED) {
      return;
    }
    inDoubt.remove(found);
    if (reply.hasVeto()) {
      unit = null;
      refused.accept(new Refusal(reply.getVeto().getCode(), reply.getVeto().getMessage()));
      close(Parting.QUIT, () -> {});
      return;
    }
    detachThoseInDoubt(Parting.INTERRUPTED);
    scene = reply.getScene();
    route.open(found);
    if (phase == Phase.ENTERING) {
      phase = Phase.IN_WORLD;
      session.character = character;
      entered.accept(this);
    }
  }

  private void failed(Refusal refusal) {
    boolean hopeless =
        refusal.code() == ErrorCode.REPLACED_VALUE
            || refusal.code() == ErrorCode.NO_SUCH_CHARACTER_VALUE
            || refusal.code() == ErrorCode.STORED_BY_NEWER_BUILD_VALUE;
    if (phase == Phase.CLOSED) {
      return;
    }
    if (!hopeless && session.now() < deadline) {
      session.after(Duration.ofMillis(retryMillis), this::search);
      retryMillis = Math.min(2 * retryMillis, LAST_RETRY_MILLIS);
      return;
    }
    boolean canStay = phase == Phase.ENTERING && refusal.code() != ErrorCode.REPLACED_VALUE;
    if (refusal.code() != ErrorCode.REPLACED_VALUE) {
      session
          .loop()
          .incidents()
          .count("a character could not enter", character + ": " + refusal.getMessage());
    }
    if (phase == Phase.ENTERING) {
      refused.accept(
          hopeless ? refusal : new Refusal(ErrorCode.UNAVAILABLE, "" + refusal.getMessage()));
    }
    close(Parting.QUIT, () -> {});
    if (!canStay) {
      session.end();
    }
  }
}
