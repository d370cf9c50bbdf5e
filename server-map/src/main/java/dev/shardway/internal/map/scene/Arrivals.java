package dev.shardway.internal.map.scene;

import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.map.handover.Frontier;
import dev.shardway.internal.map.handover.ReadAhead;
import dev.shardway.internal.map.handover.Receiver;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.map.unit.UnitHost;
import dev.shardway.internal.proto.PackedScene;
import dev.shardway.internal.proto.Region_News;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scene as the destination of hand-overs: of single units, or of the scene that it succeeds. */
final class Arrivals implements Receiver {
  private static final Duration PREDECESSOR_CHECK = Duration.ofSeconds(2);

  private final Scene scene;
  private final SceneClock clock;
  private InstanceId predecessor = new InstanceId(0);
  private @Nullable ReadAhead readAhead;
  private boolean hasAdopted;
  private boolean isClosing;

  Arrivals(Scene scene, SceneClock clock) {
    this.scene = scene;
    this.clock = clock;
  }

  /** Until that scene has moved in, has called its move off, or is gone. */
  void await(InstanceId moving) {
    predecessor = moving;
    scene.after(PREDECESSOR_CHECK, this::checkPredecessor);
  }

  @Override
  public UnitHost host() {
    return scene.roster();
  }

  @Override
  public GameActor reader() {
    return scene.game();
  }

  @Override
  public void checkAccepts(InstanceId source) {
    if (!awaits(source)) {
      scene.roster().checkOpen();
    } else if (scene.isDraining()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "that Map is being drained too");
    }
  }

  @Override
  public Optional<Unit> unit(UnitId character) {
    return scene.roster().unit(character);
  }

  @Override
  public Unit seat(UnitId character) {
    return scene.roster().seat(character);
  }

  @Override
  public Frontier frontier() {
    return scene.requireRegion().border();
  }

  /** From a neighbour, or from the scene that is moving in. */
  void take(Region_News news) {
    if (awaits(new InstanceId(news.getFrom().getScene()))) {
      scene.region().ifPresent(region -> region.border().inherit(news));
    } else {
      scene.region().ifPresent(region -> region.border().take(news));
    }
  }

  @Override
  public boolean isSuccessor() {
    return scene.isAwaiting();
  }

  @Override
  public void followClock(Instant reading) {
    clock.follow(reading);
  }

  @Override
  public boolean adopt(PackedScene packed, Components components) {
    if (hasAdopted) {
      return false;
    }
    hasAdopted = true;
    isClosing = packed.getIsClosing();
    scene.keepOpen(packed.getIsKeptOpen());
    scene.state().adopt(packed, components, host().config().world().autosave(), scene::replaced);
    return true;
  }

  @Override
  public ReadAhead readAhead() {
    if (!isSuccessor()) {
      return new ReadAhead();
    }
    if (readAhead == null) {
      readAhead = new ReadAhead();
    }
    return readAhead;
  }

  @Override
  public void begin() {
    readAhead = null;
    scene.takeOverFrom(predecessor, isClosing);
  }

  @Override
  public void calledOff(InstanceId source) {
    if (awaits(source)) {
      scene.replaced();
    }
  }

  private boolean awaits(InstanceId source) {
    return scene.isAwaiting() && source.equals(predecessor);
  }

  private void checkPredecessor() {
    reader()
        .custody()
        .owners()
        .isGone(predecessor)
        .thenAcceptAsync(
            isGone -> {
              if (isGone) {
                calledOff(predecessor);
              } else if (scene.isAwaiting()) {
                await(predecessor);
              }
            },
            scene.strand());
  }
}
