package dev.shardway.internal.map;

import dev.shardway.game.GameModule;
import dev.shardway.game.UnitId;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Server;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  public static MapServer start(
      ClusterConfig config, ProcessConfig process, List<GameModule> modules) {
    return start(config, process, modules, Surroundings.real(config));
  }

  public static MapServer start(
      ClusterConfig config,
      ProcessConfig process,
      List<GameModule> modules,
      Surroundings surroundings) {
    return Node.start(
        config, process, node -> new MapServer(new MapProcess(node, modules, surroundings)));
  }

  /**
   * For a test, on the only loop: whether nothing will happen until time passes or a client acts.
   */
  public boolean isAtRest() {
    return loops.getFirst().home.isAtRest()
        && process.census().stream().allMatch(unit -> unit.tether.isTied());
  }

  public Edition edition() {
    return process.content().edition();
  }

  public boolean has(UnitId character) {
    return unitOf(character).isPresent();
  }

  /** For a test: runs code with the turn of a character's scene. For any thread. */
  public <T extends @Nullable Object> CompletableFuture<T> with(
      UnitId character, Function<dev.shardway.game.Unit, T> code) {
    Unit unit =
        unitOf(character)
            .orElseThrow(
                () -> new IllegalStateException("character " + character + " is not in the world"));
    return CompletableFuture.supplyAsync(() -> code.apply(unit.face()), unit.strand());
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
    List<String> unsaved =
        Stream.concat(
                process.census().stream().map(unit -> unit.unitId().toString()).sorted(),
                loops.stream().flatMap(loop -> loop.services.names().stream()))
            .toList();
    // So that what the units said last is flushed.
    node().onEachLoop(loop -> loop);
    node().close();
    if (!unsaved.isEmpty()) {
      throw new IllegalStateException(
          "the store did not save these characters: " + String.join(", ", unsaved));
    }
  }

  private Optional<Unit> unitOf(UnitId character) {
    return process.census().stream().filter(unit -> unit.unitId().equals(character)).findAny();
  }
}
