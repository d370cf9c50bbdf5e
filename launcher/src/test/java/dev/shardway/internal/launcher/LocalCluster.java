package dev.shardway.internal.launcher;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardway.internal.launcher.StatusReport.Row;
import dev.shardway.internal.manager.RunFolder;
import dev.shardway.internal.starter.ClusterSpec;
import dev.shardway.internal.starter.Launch;
import dev.shardway.internal.starter.ProcessCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A {@link ProcessCluster} of the built distribution, in a temporary folder, for a test.
 *
 * <p>Keep it in a {@code @RegisterExtension} field, a static one to share it between tests, and
 * start it with {@link #dev}, {@link #up} or {@link #runAll}. A failed test prints the end of every
 * log. Whatever still runs afterwards is killed.
 */
final class LocalCluster extends ProcessCluster
    implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
  private static final Duration PATIENCE = Duration.ofSeconds(150);
  private static final int TAIL_LINES = 25;
  private static final String FAST_START =
      "jvm-options: [-XX:TieredStopAtLevel=1, -XX:+UseSerialGC]";

  private static final List<String> PROGRAM =
      List.of(
          "env",
          "SHARDWAY_JAVA_OPTS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
          Distribution.PROGRAM);

  /** Shared by all clusters of one build, since baking the demo maps takes seconds. */
  private static final Path BAKED_MAPS = prepare();

  private boolean shared;

  LocalCluster() {
    super(temporaryFolder(), PROGRAM, ClusterSpec.LOCAL);
    shareCache(BAKED_MAPS);
    settings("web: {admin: '127.0.0.1:0'}");
    describe(spec -> spec.everyProcess(FAST_START));
  }

  /** Replaces the processes of config/local.yaml. */
  LocalCluster processes(String... ids) {
    describe(spec -> spec.processes(ids).everyProcess(FAST_START));
    return this;
  }

  /** See {@link ClusterSpec#settings}. */
  LocalCluster settings(String yaml) {
    describe(spec -> spec.settings(yaml));
    return this;
  }

  /** Uses this store, such as {@code Mongod.uri}, instead of SQLite. */
  LocalCluster store(String uri) {
    useStore(uri);
    return this;
  }

  /** Sends SIGTERM to {@code dev} or {@code up}, and checks that all ends cleanly. */
  void stop() {
    List<ProcessHandle> children = children();
    Launch main = stop(MANAGER);
    assertThat(main.exitCode())
        .as("the exit code, with this error output: %s", main.err())
        .isZero();
    assertThat(children).noneMatch(Launch::isRunning);
  }

  /** Also for a Manager's child. */
  @Override
  public long kill(String id) {
    if (running().containsKey(id)) {
      return super.kill(id);
    }
    ProcessHandle child = handleOf(id);
    Launch.kill(child);
    return child.pid();
  }

  @Override
  protected ProcessHandle handleOf(String id) {
    return running().containsKey(id)
        ? super.handleOf(id)
        : ProcessHandle.of(pids().get(id)).orElseThrow();
  }

  /** The running children of this folder's Managers, by id. */
  Map<String, Long> pids() {
    Map<String, Long> pids = new HashMap<>();
    new RunFolder(data()).supervised().forEach((id, pid) -> pid.ifPresent(p -> pids.put(id, p)));
    return pids;
  }

  /** The text of a process's log. Under {@link #dev} there is only that of "dev". */
  String log(String id) {
    return Launch.read(data().resolve("logs").resolve(id + ".log"));
  }

  /** The rows of {@code status --json}. Each call starts a JVM. */
  List<Row> status() {
    Launch status = launch("status", "--json");
    assertThat(status.exitCode()).as("status, with this error output: %s", status.err()).isZero();
    try {
      return List.of(new ObjectMapper().readValue(status.out(), Row[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asks for the status until it is as wanted. */
  List<Row> awaitStatus(Predicate<List<Row>> wanted) {
    return Awaitility.await().atMost(PATIENCE).pollInSameThread().until(this::status, wanted);
  }

  /** Asks for the status until every process is ready, as after a {@link #kill}. */
  List<Row> awaitAllReady() {
    return awaitStatus(rows -> rows.stream().allMatch(row -> row.state().equals("ready")));
  }

  static void await(Callable<Boolean> condition) {
    Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(25)).until(condition);
  }

  /** The running children of this folder's Managers, dead Managers included. */
  List<ProcessHandle> children() {
    return new RunFolder(data())
        .supervised().values().stream()
            .flatMap(pid -> pid.flatMap(ProcessHandle::of).stream())
            .toList();
  }

  @Override
  public void beforeAll(ExtensionContext context) {
    shared = true;
  }

  @Override
  public void afterEach(ExtensionContext context) throws IOException {
    finish(context, !shared);
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    finish(context, true);
  }

  private void finish(ExtensionContext context, boolean last) throws IOException {
    if (last) {
      close();
      children().forEach(Launch::kill);
    }
    List<Path> files;
    try (Stream<Path> walk = Files.walk(folder())) {
      files = walk.sorted(Comparator.reverseOrder()).toList();
    }
    if (context.getExecutionException().isPresent()) {
      files.reversed().forEach(this::printTail);
    }
    if (last) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
  }

  private void printTail(Path file) {
    if (file.toString().matches(".*\\.(log|out|txt)") && file.toFile().length() > 0) {
      List<String> lines = Launch.read(file).lines().toList();
      System.err.println("---- " + folder().relativize(file));
      lines.stream().skip(Math.max(0, lines.size() - TAIL_LINES)).forEach(System.err::println);
    }
  }

  /** The first of the test JVMs warms the build up, while the others wait. */
  private static Path prepare() {
    Path target = Distribution.FOLDER.getParent();
    try (FileChannel turn = FileChannel.open(target.resolve("warm-up.lock"), CREATE, WRITE);
        var _ = turn.lock()) {
      if (!isWarm()) {
        Launch warmUp = Distribution.shardway(target, "warm-up");
        assertThat(warmUp.exitCode())
            .as("warm-up, with this error output: %s", warmUp.err())
            .isZero();
      }
      return target.resolve("nav-cache");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isWarm() throws IOException {
    Path lib = Distribution.FOLDER.resolve("lib");
    long archived = lib.resolve("shardway.jsa").toFile().lastModified();
    try (Stream<Path> files = Files.list(lib)) {
      return files
          .filter(file -> file.toString().endsWith(".jar"))
          .allMatch(jar -> jar.toFile().lastModified() < archived);
    }
  }

  private static Path temporaryFolder() {
    try {
      return Files.createTempDirectory("shardway cluster").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
