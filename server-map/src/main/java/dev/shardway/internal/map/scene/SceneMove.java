package dev.shardway.internal.map.scene;

import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.custody.Custody;
import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.directory.Placement;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.map.handover.Cargo;
import dev.shardway.internal.map.handover.Handover;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.proto.PackedScene;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a scene to another Map, whole. It tries until that has worked, or the scene has closed. */
final class SceneMove implements Cargo {
  private static final String DELAYED = "a scene could not move yet";

  private static final Logger LOG = LoggerFactory.getLogger(SceneMove.class);
  private static final Duration RETRY = Duration.ofMillis(500);
  private static final Duration POLL = Duration.ofMillis(10);

  /** How long it waits for a moment in which no unit's waiting code is under way. */
  private static final Duration UNIT_PATIENCE = Duration.ofSeconds(2);

  private final Scene scene;
  private final SceneServices services;
  private final Tick tick;

  /** The Maps that have failed it since all were last tried. */
  private final Set<Integer> tried = ConcurrentHashMap.newKeySet();

  private boolean isUnderway;
  private InstanceId successor = new InstanceId(0);

  SceneMove(Scene scene, SceneServices services, Tick tick) {
    this.scene = scene;
    this.services = services;
    this.tick = tick;
  }

  boolean isUnderway() {
    return isUnderway;
  }

  void begin() {
    services.pacer().add(scene.roster().units().size(), this::attemptSoon);
  }

  /** Tries once, for a region that is to lighten this Map's load. */
  void tryTo(InstanceId loop) {
    var _ =
        scene
            .strand()
            .fork(
                () -> attempt(placement -> placement.openSuccessor(scene.key(), scene.id(), loop)));
  }

  /** For any thread. It holds no mailbox, so that the scene plays on. */
  private CompletableFuture<Boolean> attemptSoon() {
    return CompletableFuture.supplyAsync(
            () -> scene.strand().fork(this::attemptOrRetry), scene.strand())
        .thenCompose(attempt -> attempt);
  }

  private boolean attemptOrRetry() {
    boolean hasMoved =
        attempt(placement -> placement.openSuccessor(scene.key(), scene.id(), tried));
    if (!hasMoved) {
      scene.after(RETRY, this::begin);
    }
    return hasMoved;
  }

  private boolean attempt(Function<Placement, InstanceId> opening) {
    if (isUnderway) {
      return false;
    }
    isUnderway = true;
    try {
      if (scene.isOpen()) {
        move(opening);
      }
      return true;
    } catch (RuntimeException failure) {
      report(failure);
      return false;
    } finally {
      isUnderway = false;
      scene.region().ifPresent(region -> region.hush(false));
      scene.moveEnded();
    }
  }

  /** Maps that stop together refuse each other's scenes, which then close and need no move. */
  private void report(RuntimeException failure) {
    Runnable count =
        () -> scene.loop().incidents().count(DELAYED, scene + ": " + failure.getMessage(), failure);
    if (failure instanceof Refusal && !scene.hasMoved()) {
      scene.after(
          RETRY,
          () -> {
            if (scene.isOpen()) {
              count.run();
            }
          });
    } else {
      count.run();
    }
  }

  private void move(Function<Placement, InstanceId> opening) {
    if (!scene.hasKey()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "it is still taking its key over");
    }
    successor = openSuccessor(opening);
    Handover handover = new Handover(scene.game(), scene.id(), successor, successor);
    handover.rehearse(this);
    try {
      checkStoreWrites();
      awaitQuiet();
      if (!scene.isDraining() && !areUnitsQuiet()) {
        throw new Refusal(
            ErrorCode.UNAVAILABLE, "a player whose handler waits would be left behind");
      }
      tick.flush();
      scene.roster().checkOpen();
    } catch (RuntimeException failure) {
      handover.callOff(List.of());
      throw failure;
    }
    int players = idleUnits().size();
    long frozen = scene.loop().now();
    handover.send(this);
    long millis = TimeUnit.NANOSECONDS.toMillis(scene.loop().now() - frozen);
    LOG.info("{} has moved in {} ms, with {} players", scene, millis, players);
    scene.followSuccessor(successor);
  }

  private InstanceId openSuccessor(Function<Placement, InstanceId> opening) {
    try {
      return scene.await(services.errands().run(() -> opening.apply(services.placement())));
    } catch (Refusal noMap) {
      tried.clear();
      throw noMap;
    }
  }

  private void checkStoreWrites() {
    if (scene.state().isSaved() || !scene.roster().isEmpty()) {
      Custody custody = scene.game().custody();
      custody.await(scene, custody.tryWriting());
    }
  }

  private void awaitQuiet() {
    long start = scene.loop().now();
    BooleanSupplier isGameQuiet =
        () -> scene.game().isIdle() || hasWaited(start, SceneState.HANDLER_PATIENCE);
    SceneRegion region = scene.region().orElse(null);
    if (region != null) {
      // A handler may wait for seconds, and the border must not stand still so long.
      awaitWhileOpen(isGameQuiet);
      region.hush(true);
    }
    long hushed = scene.loop().now();
    awaitWhileOpen(
        () ->
            isGameQuiet.getAsBoolean()
                && (hasWaited(hushed, UNIT_PATIENCE) || areUnitsQuiet())
                && (region == null
                    || region.isQuiet()
                    || hasWaited(hushed, SceneState.HANDLER_PATIENCE)));
  }

  private void awaitWhileOpen(BooleanSupplier condition) {
    while (scene.isOpen() && !condition.getAsBoolean()) {
      scene.sleep(POLL);
    }
  }

  private boolean hasWaited(long since, Duration time) {
    return scene.loop().now() - since > time.toNanos();
  }

  private boolean areUnitsQuiet() {
    return scene.roster().units().stream().allMatch(unit -> isIdle(unit) || unit.expects(0));
  }

  private static boolean isIdle(Unit unit) {
    return unit.isLive() && unit.isIdle();
  }

  @Override
  public Space space() {
    return scene.space();
  }

  @Override
  public Components components() {
    return scene.state().components();
  }

  @Override
  public Optional<Lease.Transfer> transfer() {
    return scene.state().transfer();
  }

  @Override
  public List<Unit> idleUnits() {
    return scene.roster().units().stream().filter(SceneMove::isIdle).toList();
  }

  @Override
  public void freeze() {
    // A login that loaded its character now would be left behind. Its Gate asks again.
    List.copyOf(scene.roster().units()).stream()
        .filter(unit -> unit.expects(0))
        .forEach(Unit::retireIfEmpty);
    scene.pause();
    scene.game().pause();
  }

  @Override
  public void thaw() {
    scene.game().resume();
    scene.resume();
  }

  @Override
  public PackedScene.Builder depart() {
    SceneActor game = scene.game();
    if (game.hasOpenTimers() || !game.isIdle()) {
      game.loop().incidents().count(Scene.CLOSURES_LOST, game.name());
    }
    PackedScene.Builder packed =
        PackedScene.newBuilder()
            .addAllScheduled(game.schedule().pack())
            .setIsKeptOpen(scene.isKeptOpen())
            .setIsClosing(scene.isClosedByGame());
    scene.region().ifPresent(region -> region.border().endFor(successor));
    scene.moved();
    return packed;
  }
}
