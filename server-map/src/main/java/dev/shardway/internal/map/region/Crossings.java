package dev.shardway.internal.map.region;

import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.map.handover.Handover;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.records.Region;
import dev.shardway.internal.records.RegionGrid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Hands a region's entities to the regions that they have gone into, or keeps them near. */
public final class Crossings {
  private static final String DELAYED = "a player could not cross a border yet";

  /** In metres past the border, so that pacing along it costs nothing. */
  private static final float MARGIN = 4;

  /** Crossings begin together on this beat, so that they share a write to the store. */
  private static final long BEAT_NANOS = 250_000_000;

  /** Autosaves fall on round times, and a crossing's write should not queue behind them. */
  private static final long BEAT_OFFSET_NANOS = 100_000_000;

  /** One that is so many margins past the border does not wait for the beat. */
  private static final float MARGINS_TO_WAIT = 1.5f;

  /** More than anything goes in a tick, unless it is put there. In metres. */
  private static final float LEAP = 10;

  /** It is stopped so far before the end of the cell past the border. */
  private static final float SHORT_OF_FENCE = 0.1f;

  /** How long a crossing may take before its entity is kept from going further. */
  private static final long PATIENCE_NANOS = 250_000_000;

  private static final long RETRY_NANOS = 250_000_000;

  /** How often a closing region waits for one monster to cross, before it gives up. */
  private static final int MAX_HURRIES = 30;

  /** What crossings need of their scene. */
  public interface Host {
    Optional<Unit> unit(UnitId character);

    /** Waits until that region is open, and the store has lately taken a write. */
    InstanceId prepareFor(Region region);

    /** False while the scene closes, or is about to move. */
    boolean mayCross();
  }

  /** An own entity that is outside the region. */
  private static final class Abroad {
    Point last;

    /** Where it last was within the fence, unless it has leapt past that. */
    @Nullable Point fenced;

    /** When it last was within the margin, waited for the beat, or leapt. */
    long dueSince;

    long nextTry;
    boolean isUnderway;

    /** Whether it is to cross even though it is within the margin. */
    boolean isHurried;

    int hurries;

    Abroad(Point at, long now) {
      last = at;
      dueSince = now;
      nextTry = now;
    }
  }

  private final Neighbourhood around;
  private final RegionGrid grid;
  private final Border border;
  private final Space space;
  private final GameActor scene;
  private final Host host;
  private final float margin;
  private final Map<Entity, Abroad> abroad = new LinkedHashMap<>();
  private int othersUnderway;

  public Crossings(Neighbourhood around, Border border, Space space, GameActor scene, Host host) {
    this.around = around;
    this.border = border;
    this.space = space;
    this.scene = scene;
    this.host = host;
    grid = around.grid;
    margin = Math.min(MARGIN, grid.cell() / 4);
    border.feed.onPosition(this::note);
  }

  /** Whether no monster or object is between two regions. */
  public boolean isQuiet() {
    return othersUnderway == 0;
  }

  public boolean needsTick() {
    return !abroad.isEmpty();
  }

  /**
   * Has an entity that is over the border cross, however near. Returns whether it is worth waiting
   * for.
   */
  public boolean hurry(Entity entity) {
    long now = scene.now();
    Abroad state =
        abroad.computeIfAbsent(entity, _ -> new Abroad(entity.walk().positionAt(now), now));
    state.isHurried = true;
    space.world().needTick();
    return ++state.hurries <= MAX_HURRIES;
  }

  public void tick() {
    if (abroad.isEmpty()) {
      return;
    }
    long now = scene.now();
    for (Entity entity : List.copyOf(abroad.keySet())) {
      abroad.computeIfPresent(entity, (_, state) -> follow(entity, state, now) ? state : null);
    }
  }

  private void note(Entity entity, Point at) {
    if (isAbroad(at) && !abroad.containsKey(entity)) {
      abroad.put(entity, new Abroad(at, scene.now()));
      space.world().needTick();
    }
  }

  private boolean isAbroad(Point at) {
    return !grid.regionOf(at).equals(around.region);
  }

  /** Returns whether it is still to be followed. */
  private boolean follow(Entity entity, Abroad state, long now) {
    if (!entity.isOwn()) {
      return state.isUnderway;
    }
    Point at = entity.walk().positionAt(now);
    float past = grid.metresPast(around.region, at);
    boolean hasLeapt = at.groundDistance(state.last) > LEAP;
    state.last = at;
    if (past <= margin || hasLeapt) {
      state.dueSince = now;
    }
    if (past < grid.cell() - SHORT_OF_FENCE) {
      state.fenced = at;
    } else if (hasLeapt) {
      state.fenced = null;
    } else if (state.fenced != null
        && !entity.isCrossing()
        && now - state.dueSince > PATIENCE_NANOS) {
      space.movement().halt(entity, state.fenced, now);
      state.last = state.fenced;
    }
    if (past <= margin && !(state.isHurried && isAbroad(at))) {
      return state.isUnderway || (isAbroad(at) && !entity.walk().isOver(now));
    }
    if (!state.isHurried
        && past < margin * MARGINS_TO_WAIT
        && beatOf(now) == beatOf(state.dueSince)) {
      state.dueSince = now;
    } else if (!state.isUnderway && now - state.nextTry >= 0 && host.mayCross()) {
      begin(entity, state, grid.regionOf(at), past > grid.cell() / 2);
    }
    return true;
  }

  private static long beatOf(long time) {
    return Math.floorDiv(time - BEAT_OFFSET_NANOS, BEAT_NANOS);
  }

  /** Unless it is urgent, a crossing waits for a quiet moment. */
  private void begin(Entity entity, Abroad state, Region to, boolean isUrgent) {
    if (!isUrgent && (entity.isSliding(scene.now()) || space.inboxes().isHeld(entity))) {
      return;
    }
    if (entity.isPlayer()) {
      host.unit(new UnitId(entity.info().getCharacterId()))
          .filter(unit -> isReady(unit, isUrgent))
          .ifPresent(unit -> fork(state, () -> reserve(unit, entity, state, to, isUrgent)));
    } else if (around.holderOf(to) != 0) {
      InstanceId destination = new InstanceId(around.holderOf(to));
      othersUnderway++;
      fork(state, () -> crossOther(entity, state, to, destination));
    }
  }

  private static boolean isReady(Unit unit, boolean isUrgent) {
    return unit.isLive() && (isUrgent || !unit.avatar().control().isUnsettled());
  }

  private void fork(Abroad state, Runnable waitingCode) {
    state.isUnderway = true;
    var _ =
        scene
            .strand()
            .fork(
                () -> {
                  waitingCode.run();
                  return true;
                });
  }

  private void crossOther(Entity entity, Abroad state, Region to, InstanceId destination) {
    try {
      new Handover(scene, ownId(), destination, destination)
          .cross(entity, space, border, () -> isDue(entity, to));
    } catch (RuntimeException failure) {
      delayed("a monster or an object could not cross a border yet", scene, state, failure);
    } finally {
      othersUnderway--;
      state.isUnderway = false;
    }
  }

  /** The unit plays on meanwhile. */
  private void reserve(Unit unit, Entity entity, Abroad state, Region to, boolean isUrgent) {
    try {
      InstanceId destination = host.prepareFor(to);
      if (!unit.isLive()) {
        state.isUnderway = false;
        return;
      }
      Handover handover = new Handover(unit, ownId(), destination, destination);
      handover.reserve(unit, border);
      CompletableFuture<Boolean> hasBegun = new CompletableFuture<>();
      hasBegun.thenAccept(
          isCrossing -> {
            if (!isCrossing) {
              handover.callOff(List.of(unit.unitId().value()));
              state.isUnderway = false;
            }
          });
      unit.ended().thenRun(() -> hasBegun.complete(false));
      unit.laterWaiting(
          () -> {
            // Code that the game has queued could not go along.
            hasBegun.complete(
                isReady(unit, isUrgent) && !unit.hasQueuedCode() && isDue(entity, to));
            if (hasBegun.join()) {
              commit(unit, entity, state, handover);
            }
          });
    } catch (RuntimeException failure) {
      delayed(DELAYED, unit, state, failure);
      state.isUnderway = false;
    }
  }

  private void commit(Unit unit, Entity entity, Abroad state, Handover handover) {
    entity.setCrossing(true);
    try {
      handover.cross(unit, border);
    } catch (RuntimeException failure) {
      delayed(DELAYED, unit, state, failure);
    } finally {
      entity.setCrossing(false);
      state.isUnderway = false;
    }
  }

  private boolean isDue(Entity entity, Region to) {
    return host.mayCross()
        && entity.isOwn()
        && grid.regionOf(entity.walk().positionAt(scene.now())).equals(to);
  }

  private void delayed(String kind, GameActor who, Abroad state, RuntimeException failure) {
    state.nextTry = scene.now() + RETRY_NANOS;
    scene
        .loop()
        .incidents()
        .count(
            kind, who + ": " + failure.getMessage(), failure instanceof Refusal ? null : failure);
  }

  private InstanceId ownId() {
    return new InstanceId(around.packed.getScene());
  }
}
