package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.fixtures.FreePorts;
import dev.shardway.internal.launcher.StatusReport.Row;
import dev.shardway.internal.manager.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The built distribution as real processes, on free ports and in a temporary folder.
 *
 * <p>Keep it in a {@code @RegisterExtension} field, a static one to share it between tests, and
 * start it with {@link #dev} or {@link #up}. A failed test prints the end of every log. Whatever
 * still runs afterwards is killed.
 */
final class LocalCluster implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
  private static final Duration PATIENCE = Duration.ofSeconds(150);
  private static final int TAIL_LINES = 25;
  private static final String FAST_START = "[-XX:TieredStopAtLevel=1, -XX:+UseSerialGC]";

  /** Shared by all clusters of one test run, since baking the demo maps takes seconds. */
  private static final Path BAKED_MAPS = prepare();

  private final Path folder = temporaryFolder();
  private final Address realm = new Address("127.0.0.1", FreePorts.next());
  private final Address coordinator = new Address("127.0.0.1", FreePorts.next());
  private final List<Launch> launches = new ArrayList<>();
  private final Map<String, Launch> singles = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private List<String> ids = List.of("realm-1", "gate-1", "gate-2", "map-1", "map-2", "location-1");
  private String settings = "";
  private String coordinatorSettings = "";
  private String wholeFile;
  private Launch main;
  private boolean shared;

  /** Replaces the processes of config/local.yaml. An id is a role, a hyphen and a number. */
  LocalCluster processes(String... ids) {
    this.ids = List.of(ids);
    return this;
  }

  /** More of the cluster file: any top-level keys but {@code processes} and {@code coordinator}. */
  LocalCluster settings(String yaml) {
    settings = yaml;
    return this;
  }

  /** More keys of the coordinator's section, such as {@code "session-timeout: 3s, grace: 1s"}. */
  LocalCluster coordinatorSettings(String keys) {
    coordinatorSettings = ", " + keys;
    return this;
  }

  /** Uses this cluster file as it is, in place of all the above. */
  LocalCluster file(String yaml) {
    wholeFile = yaml;
    return this;
  }

  /** Uses this store, such as {@code Mongod.uri}, instead of SQLite. */
  LocalCluster store(String uri) {
    environment.put("SHARDWAY_STORE_URI", uri);
    return this;
  }

  /** Runs every process in one JVM, and returns at the ready line. It may be started again. */
  Launch dev() {
    return start("dev");
  }

  /** Runs a Manager, and returns at the ready line. It may be started again. */
  Launch up(String... options) {
    return start(Stream.concat(Stream.of("up"), Stream.of(options)).toArray(String[]::new));
  }

  /** Starts {@code run} for one process, or for the coordinator, without waiting. */
  Launch run(String id) {
    Launch launch = launch("run", roleOf(id), "--id", id);
    singles.put(id, launch);
    return launch;
  }

  /** Starts any command that takes {@code --config} and {@code --data}, without waiting. */
  Launch launch(String... command) {
    writeConfig();
    List<String> args = new ArrayList<>(List.of(command));
    args.addAll(List.of("--config", config().toString(), "--data", data().toString()));
    return shardway(args.toArray(String[]::new));
  }

  /** Starts exactly this command line in the cluster's folder, without waiting. */
  Launch shardway(String... args) {
    String program = Launch.DISTRIBUTION.resolve("bin/shardway").toString();
    launches.add(Launch.of(program, folder, environment, args));
    return launches.getLast();
  }

  /** Sends SIGTERM to {@code dev} or {@code up}, and checks that all ends cleanly. */
  void stop() {
    List<ProcessHandle> children = children();
    assertThat(main.stop()).as("the exit code, with this error output: %s", main.err()).isZero();
    assertThat(children).noneMatch(LocalCluster::isRunning);
  }

  /**
   * Sends SIGKILL to a process of {@code up} or {@code run}, to "coordinator", or to "manager" (or
   * all of {@code dev}). Returns its pid once it is dead.
   */
  long kill(String id) {
    long pid =
        id.equals("manager")
            ? main.process().pid()
            : Optional.ofNullable(singles.get(id))
                .map(single -> single.process().pid())
                .or(() -> new RunFolder(data()).supervised().getOrDefault(id, Optional.empty()))
                .orElseThrow(() -> new AssertionError(id + " has no process of its own"));
    kill(ProcessHandle.of(pid).orElseThrow());
    return pid;
  }

  /** Sends SIGSTOP to a Manager's child. */
  void pause(String id) {
    String kill = "kill -STOP " + pids().get(id);
    assertThat(Launch.of("sh", folder, Map.of(), "-c", kill).exitCode()).isZero();
  }

  /** The running children of this folder's Managers, by id. */
  Map<String, Long> pids() {
    Map<String, Long> pids = new HashMap<>();
    new RunFolder(data()).supervised().forEach((id, pid) -> pid.ifPresent(p -> pids.put(id, p)));
    return pids;
  }

  /** Where the first Realm takes logins. */
  Address realm() {
    return realm;
  }

  Address coordinator() {
    return coordinator;
  }

  Path config() {
    return folder.resolve("cluster.yaml");
  }

  Path data() {
    return folder.resolve("data");
  }

  /** Makes the data folder, with the baked maps in it. */
  Path prepareData() throws IOException {
    if (Files.notExists(data())) {
      Files.createSymbolicLink(Files.createDirectory(data()).resolve("cache"), BAKED_MAPS);
    }
    return data();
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

  /** Waits for a line of standard output that starts so, and fails if the process ends first. */
  static void awaitLine(Launch launch, String start) {
    Callable<Boolean> printed = () -> ("\n" + launch.out()).contains("\n" + start);
    await(() -> !launch.process().isAlive() || printed.call());
    assertThat("\n" + launch.out()).as("error output: %s", launch.err()).contains("\n" + start);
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

  private Launch start(String... command) {
    main = launch(command);
    awaitLine(main, "Shardway ready");
    return main;
  }

  private void writeConfig() {
    StringBuilder yaml = new StringBuilder(settings).append('\n');
    if (settings.lines().noneMatch(line -> line.startsWith("development:"))) {
      yaml.append("development: true\n");
    }
    if (settings.lines().noneMatch(line -> line.startsWith("web:"))) {
      yaml.append("web: {admin: '127.0.0.1:0'}\n");
    }
    yaml.append("coordinator: {listen: '%s'%s}\n".formatted(coordinator, coordinatorSettings));
    yaml.append("processes:\n");
    Address client = realm;
    for (String id : ids) {
      yaml.append("  - {id: %s, role: %s, jvm-options: %s".formatted(id, roleOf(id), FAST_START));
      if (roleOf(id).equals("realm")) {
        yaml.append(", client: '%s'".formatted(client));
        client = new Address(realm.host(), 0);
      }
      yaml.append("}\n");
    }
    try {
      prepareData();
      // A process that is starting must not find the file half written.
      Path draft =
          Files.writeString(folder.resolve("draft.yaml"), wholeFile == null ? yaml : wholeFile);
      Files.move(draft, config(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String roleOf(String id) {
    return id.replaceFirst("-.*", "");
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
      // Managers first, or they would restart their children.
      launches.forEach(launch -> kill(launch.process().toHandle()));
      children().forEach(LocalCluster::kill);
    }
    List<Path> files;
    try (Stream<Path> walk = Files.walk(folder)) {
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
      System.err.println("---- " + folder.relativize(file));
      lines.stream().skip(Math.max(0, lines.size() - TAIL_LINES)).forEach(System.err::println);
    }
  }

  private static void kill(ProcessHandle process) {
    process.destroyForcibly();
    await(() -> !isRunning(process));
  }

  /** In a container, nobody may reap an orphan: it then counts as alive, but has no program. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static Path prepare() {
    try {
      Path scratch = Files.createTempDirectory(Launch.DISTRIBUTION.getParent(), "clusters");
      Launch warmUp = Launch.shardway(scratch, "warm-up");
      assertThat(warmUp.exitCode())
          .as("warm-up, with this error output: %s", warmUp.err())
          .isZero();
      return scratch;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
