package dev.shardway.internal.map;

import dev.shardway.game.UnitId;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Server;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A Map process. */
public final class MapServer implements Server {
  private static final Duration SAVE_PATIENCE = Duration.ofSeconds(20);

  private final MapProcess process;
  private final List<MapLoop> loops;

  private MapServer(MapProcess process) {
    this.process = process;
    Node node = process.node();
    loops = node.onEachLoop(loop -> new MapLoop(loop, process));
    node.vitals().watchSaves(() -> loops.stream().mapToLong(MapLoop::saveLag).max().orElse(0));
    node.serve(process.census()::size);
  }

  public static MapServer start(ClusterConfig config, ProcessConfig process) {
    return start(config, process, UnitRules.builtIn());
  }

  public static MapServer start(ClusterConfig config, ProcessConfig process, UnitRules rules) {
    Design design = Design.load(config);
    Map<Integer, Terrain> terrains = Terrain.loadAll(design, config.data().resolve("cache"));
    return Node.start(
        config, process, node -> new MapServer(new MapProcess(node, design, terrains, rules)));
  }

  @Override
  public Node node() {
    return process.node();
  }

  @Override
  public void drain() {
    node().beginStopping();
    CompletableFuture.allOf(loops.stream().map(MapLoop::close).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, SAVE_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  @Override
  public void close() {
    drain();
    List<UnitId> unsaved = process.census().stream().map(Unit::unitId).toList();
    // So that what the units said last is flushed.
    node().onEachLoop(loop -> loop);
    node().close();
    if (!unsaved.isEmpty()) {
      throw new IllegalStateException(
          "the store did not save these characters: "
              + unsaved.stream().map(UnitId::toString).sorted().collect(Collectors.joining(", ")));
    }
  }
}
