package dev.shardway.internal.map;

import dev.shardway.internal.proto.SceneSummary;
import java.time.Duration;
import java.util.Collection;
import java.util.function.LongConsumer;

/** One scene's figures, which it takes once a second so that any thread can read them. */
final class Survey {
  static final Duration PERIOD = Duration.ofSeconds(1);

  private final Scene scene;
  private final LongConsumer tickTimer;
  private long longestTick;
  private volatile SceneSummary summary;
  private volatile long unsavedSince = SaveLag.NONE;

  Survey(Scene scene) {
    this.scene = scene;
    tickTimer = scene.process.node().vitals().tickTimer();
    summary =
        SceneSummary.newBuilder()
            .setId(scene.id().value())
            .setMap(scene.key.map())
            .setMapName(scene.terrain.row().name())
            .setLine(scene.key.line())
            .setInstance(scene.key.instance())
            .build();
  }

  /** For any thread. */
  SceneSummary summary() {
    return summary;
  }

  /** For any thread. In nanoseconds. */
  long saveLag() {
    long since = unsavedSince;
    return since == SaveLag.NONE ? 0 : scene.now() - since;
  }

  void timeTick(Runnable tick) {
    scene.doing("tick");
    long start = scene.now();
    tick.run();
    long nanos = scene.now() - start;
    longestTick = Math.max(longestTick, nanos);
    tickTimer.accept(nanos);
  }

  void take(Collection<Unit> units) {
    long now = scene.now();
    long oldest = SaveLag.NONE;
    int players = 0;
    for (Unit unit : units) {
      if (!unit.isEmpty()) {
        players++;
        oldest = Math.min(oldest, unit.avatar().unsavedSince(now));
      }
    }
    unsavedSince = oldest;
    summary =
        summary.toBuilder()
            .setPlayers(players)
            .setEntities(scene.world.entities().size())
            .setLongestTickMs(longestTick / 1e6f)
            .build();
    longestTick = 0;
  }
}
