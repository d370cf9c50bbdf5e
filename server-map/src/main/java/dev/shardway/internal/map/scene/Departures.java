package dev.shardway.internal.map.scene;

import dev.shardway.game.Refusal;
import dev.shardway.internal.map.handover.Handover;
import dev.shardway.internal.map.unit.Phase;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.node.Errands;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Sends the units of a closing scene on, one by one. One that cannot go plays on, and tries again.
 */
final class Departures {
  private static final String DELAYED = "a player could not leave a closing scene yet";

  private static final Duration RETRY = Duration.ofMillis(500);

  enum Way {
    /** To the fresh scene that has the key now. */
    TO_SUCCESSOR,
    /** To this scene on its next Map, where it went without them. */
    AFTER_SCENE,
    /** To where they entered from, or to another line. */
    AWAY,
    /** The process stops, and has nowhere to send them. */
    OUT_OF_WORLD
  }

  private final Roster roster;
  private final Travel travel;
  private final SceneServices services;
  private Way way = Way.OUT_OF_WORLD;

  Departures(Roster roster, Travel travel, SceneServices services) {
    this.roster = roster;
    this.travel = travel;
    this.services = services;
  }

  /** A seat that waits for a parcel is left to get it. Its character then goes too. */
  void begin(Way way) {
    this.way = way;
    roster.onEntry(this::send);
    for (Unit unit : List.copyOf(roster.units())) {
      if (unit.phase() instanceof Phase.Holding) {
        send(unit);
      } else if (unit.expects(0) || way == Way.OUT_OF_WORLD) {
        unit.later(unit::retireIfEmpty);
      }
    }
  }

  private void send(Unit unit) {
    switch (way) {
      case OUT_OF_WORLD -> unit.laterWaiting(unit::leave);
      case AWAY -> unit.laterWaiting(() -> attempt(unit, () -> travel.away(unit)));
      case TO_SUCCESSOR, AFTER_SCENE -> services.pacer().add(1, () -> toSuccessor(unit));
    }
  }

  /** For any thread. The unit plays on until it has a seat. */
  private CompletableFuture<Boolean> toSuccessor(Unit unit) {
    CompletableFuture<Boolean> hasMoved = new CompletableFuture<>();
    unit.ended().thenRun(() -> hasMoved.complete(true));
    if (hasMoved.isDone()) {
      return hasMoved;
    }
    services
        .errands()
        .run(
            () -> {
              Errands.await(unit.custody().tryWriting());
              return services
                  .placement()
                  .admitToSuccessor(roster.key(), roster.id(), unit.unitId());
            },
            unit.strand(),
            seat ->
                unit.laterWaiting(
                    () -> {
                      Handover handover = travel.handover(unit, seat);
                      if (!attempt(
                          unit, () -> handover.sendAfterScene(unit, way == Way.AFTER_SCENE))) {
                        hasMoved.complete(false);
                      }
                    }),
            refusal -> {
              retry(unit, refusal);
              hasMoved.complete(false);
            });
    return hasMoved;
  }

  private boolean attempt(Unit unit, Runnable move) {
    try {
      move.run();
      return true;
    } catch (RuntimeException failure) {
      retry(unit, failure);
      return false;
    }
  }

  private void retry(Unit unit, RuntimeException failure) {
    Runnable count =
        () -> unit.loop().incidents().count(DELAYED, unit + ": " + failure.getMessage(), failure);
    if (failure instanceof Refusal) {
      // Maps that stop together refuse each other's players, who have left the world by then.
      unit.after(RETRY, count);
    } else {
      count.run();
    }
    unit.after(RETRY, () -> send(unit));
  }
}
