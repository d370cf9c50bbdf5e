package dev.shardway.internal.map.scene;

import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Timer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Closes a scene that nobody has used for {@code world.close-empty-after}. */
final class Vacancy {
  /** How long monsters from other regions get to cross back, before it looks again. */
  private static final Duration WAY_HOME = Duration.ofSeconds(1);

  private final Actor scene;
  private final SceneActor game;
  private final Roster roster;
  private final @Nullable SceneRegion region;
  private final Runnable close;
  private boolean isKeptOpen;
  private @Nullable Timer timer;

  Vacancy(
      Actor scene, SceneActor game, Roster roster, @Nullable SceneRegion region, Runnable close) {
    this.scene = scene;
    this.game = game;
    this.roster = roster;
    this.region = region;
    this.close = close;
  }

  boolean isKeptOpen() {
    return isKeptOpen;
  }

  void keepOpen(boolean isKeptOpen) {
    this.isKeptOpen = isKeptOpen;
    review();
  }

  /** Starts the wait afresh if the scene is open and empty, and otherwise ends it. */
  void review() {
    if (timer != null) {
      timer.cancel();
      timer = null;
    }
    if (roster.isOpen() && roster.isEmpty() && !isKeptOpen) {
      timer = scene.after(roster.config().world().closeEmptyAfter(), this::closeIfUnused);
    }
  }

  /** What opens a scene also keeps it open: a message, or a player who can see into a region. */
  private void closeIfUnused() {
    long unused = Long.MAX_VALUE;
    if (game.edition().sceneRules().opensByMessage(roster.key().map())) {
      unused = scene.now() - game.lastMail();
    }
    if (region != null) {
      unused = Math.min(unused, scene.now() - region.border().lastWatched());
    }
    Duration left = roster.config().world().closeEmptyAfter().minusNanos(unused);
    if (left.isPositive()) {
      timer = scene.after(left, this::closeIfUnused);
    } else if (region != null && region.sendStraysHome()) {
      timer = scene.after(WAY_HOME, this::closeIfUnused);
    } else {
      close.run();
    }
  }
}
