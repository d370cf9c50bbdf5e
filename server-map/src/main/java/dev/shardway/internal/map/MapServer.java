package dev.shardway.internal.map;

import dev.shardway.game.GameModule;
import dev.shardway.game.UnitId;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.map.scene.Scene;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Server;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Map process. */
public final class MapServer implements Server {
  /** At a stop, players who have not moved by then are saved, and leave the world. */
  private static final Duration MOVE_PATIENCE = Duration.ofSeconds(15);

  private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);
  private static final Duration POLL = Duration.ofMillis(50);

  private final MapProcess process;
  private final List<MapLoop> loops;

  private MapServer(MapProcess process) {
    this.process = process;
    Node node = process.node();
    loops = node.onEachLoop(process::newLoop);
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
    return loops.getFirst().isAtRest()
        && process.census().stream().allMatch(unit -> unit.session().isTied() || unit.isKept());
  }

  public Edition edition() {
    return process.edition();
  }

  public boolean has(UnitId character) {
    return unitOf(character).isPresent();
  }

  /** For a test: whether the character is here and has a session. For any thread. */
  public boolean serves(UnitId character) {
    return unitOf(character)
        .map(unit -> CompletableFuture.supplyAsync(unit.session()::isTied, unit.strand()).join())
        .orElse(false);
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

  /** With another Map ready, it blocks until all has moved, however long that takes. */
  @Override
  public void drain() {
    node().beginStopping();
    // Asked once: a drain must not become a stop because the other Map goes during the warm-up.
    boolean moves = node().isAnotherReady();
    if (moves) {
      process.warmUp().beforeMoving(process.census().size());
    }
    Errands.await(order(moves ? Scene::drain : Scene::shutDown));
  }

  @Override
  public void close() {
    node().beginStopping();
    long start = System.nanoTime();
    if (node().isAnotherReady()) {
      CompletableFuture<Void> moved = order(Scene::drain);
      while (!moved.isDone()
          && node().isAnotherReady()
          && System.nanoTime() - start < MOVE_PATIENCE.toNanos()) {
        waitFor(moved, POLL.toNanos());
      }
    }
    waitFor(order(Scene::shutDown), STOP_PATIENCE.toNanos() - (System.nanoTime() - start));
    // A service does not wait for scenes that the store holds up.
    waitFor(
        CompletableFuture.allOf(
            loops.stream()
                .map(loop -> loop.serviceHost().close())
                .toArray(CompletableFuture<?>[]::new)),
        POLL.toNanos());
    // So that what the units said last is flushed.
    node().onEachLoop(loop -> loop);
    List<String> unsaved = unsaved();
    node().close();
    if (!unsaved.isEmpty()) {
      throw new IllegalStateException("the store did not save " + String.join("; ", unsaved));
    }
  }

  private CompletableFuture<Void> order(Consumer<Scene> order) {
    return CompletableFuture.allOf(
        loops.stream().map(loop -> loop.close(order)).toArray(CompletableFuture<?>[]::new));
  }

  private static void waitFor(CompletableFuture<Void> work, long nanos) {
    work.copy().completeOnTimeout(null, nanos, TimeUnit.NANOSECONDS).join();
  }

  private List<String> unsaved() {
    return Stream.of(
            listing("characters", process.census().stream().map(unit -> unit.unitId().toString())),
            listing("scenes", loops.stream().flatMap(loop -> loop.unsavedScenes().stream())),
            listing(
                "services", loops.stream().flatMap(loop -> loop.serviceHost().unsaved().stream())))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<String> listing(String kind, Stream<String> names) {
    return Optional.of(names.sorted().collect(Collectors.joining(", ")))
        .filter(list -> !list.isEmpty())
        .map(list -> "these " + kind + ": " + list);
  }

  private Optional<Unit> unitOf(UnitId character) {
    return process.census().stream().filter(unit -> unit.unitId().equals(character)).findAny();
  }
}
