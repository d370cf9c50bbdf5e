package dev.shardway.internal.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.shardway.client.Client;
import dev.shardway.client.Position;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.files.Disk;
import dev.shardway.internal.manager.ChildCommands;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Makes the class data archive that the {@code shardway} script passes to the JVM. The JVM ignores
 * one that was made for other jars or by another JDK. An AOT cache measured no faster.
 */
@Command(name = "warm-up", description = "Archives this build's classes, so that it starts sooner.")
final class WarmUpCommand implements Callable<Integer> {
  private static final String ARCHIVE = "shardway.jsa";
  private static final Set<String> JVM_OPTION_VARIABLES =
      Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
  private static final String CLUSTER =
      """
      development: true
      maps: [{name: town, navmesh: "builtin:town"}]
      web: {admin: "127.0.0.1:0"}
      processes:
        - {id: realm-1, role: realm, client: "127.0.0.1:0"}
        - {id: gate-1, role: gate}
        - {id: map-1, role: map}
        - {id: location-1, role: location}
      """;

  /** Given to the JVM whose classes are archived. */
  @Option(names = "--rehearse-in", hidden = true)
  private @Nullable Path data;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (data != null) {
      rehearse(data);
      return 0;
    }
    // The other JVMs are short, and must not be left behind.
    StopSignals.listen();
    Path lib = Installed.lib();
    if (!Files.isWritable(lib)) {
      throw new IllegalStateException("cannot write to " + lib + "; run this as its owner");
    }
    Path scratch = Files.createTempDirectory(lib, "warm-up");
    try {
      // Renamed into place, since running processes have the former file mapped.
      Files.move(archive(scratch), lib.resolve(ARCHIVE), ATOMIC_MOVE);
    } finally {
      Disk.deleteTree(scratch);
    }
    Shardway.console().println("Wrote " + lib.resolve(ARCHIVE));
    return 0;
  }

  /**
   * The trial only lists its classes. With {@code -XX:ArchiveClassesAtExit} it could write the
   * archive too, but Java 25 then crashes if another thread links a lambda before the exit.
   */
  private static Path archive(Path scratch) throws IOException, InterruptedException {
    Path classes = scratch.resolve("classes.txt");
    Path draft = scratch.resolve(ARCHIVE);
    List<String> listing = List.of("-XX:TieredStopAtLevel=1", "-XX:DumpLoadedClassList=" + classes);
    List<String> trial = List.of("warm-up", "--rehearse-in=" + scratch);
    run(
        "the trial cluster",
        new ProcessBuilder(ChildCommands.java(Shardway.class, listing, trial)));
    run("writing the archive", dump(classes, draft));
    return draft;
  }

  /** Without the operator's properties and agents: JMX, for one, fails in a dump. */
  private static ProcessBuilder dump(Path classes, Path archive) {
    List<String> options =
        List.of(
            "-Xshare:dump",
            "-Xlog:cds*=error,aot*=error",
            "-XX:SharedClassListFile=" + classes,
            "-XX:SharedArchiveFile=" + archive,
            // An archive suits only one layout of objects.
            asInThisJvm("UseCompressedOops"),
            asInThisJvm("UseCompactObjectHeaders"));
    ProcessBuilder jvm = new ProcessBuilder(ChildCommands.java(Shardway.class, options, List.of()));
    jvm.command().removeIf(option -> option.startsWith("-D"));
    jvm.environment().keySet().removeAll(JVM_OPTION_VARIABLES);
    return jvm;
  }

  private static String asInThisJvm(String flag) {
    var hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    return (Boolean.parseBoolean(hotSpot.getVMOption(flag).getValue()) ? "-XX:+" : "-XX:-") + flag;
  }

  private static void run(String step, ProcessBuilder command)
      throws IOException, InterruptedException {
    // A JVM reports its own failures on standard output.
    Process jvm = command.redirectErrorStream(true).start();
    String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);
    int exitCode = jvm.waitFor();
    if (exitCode != 0) {
      throw new IllegalStateException(
          "%s failed with exit code %d: %s".formatted(step, exitCode, output.strip()));
    }
  }

  /** Without the environment, which may name a real database. */
  private static void rehearse(Path data) throws IOException, InterruptedException {
    var config = ClusterConfigs.parse("the trial cluster", CLUSTER, data, data, Map.of());
    CountDownLatch stop = new CountDownLatch(1);
    new DevCluster(config, null, new PrintWriter(Writer.nullWriter()))
        .run(
            stop,
            members -> {
              members.stream().filter(m -> m.role() == Role.REALM).forEach(WarmUpCommand::play);
              stop.countDown();
            });
  }

  private static void play(Member realm) {
    try (Client client = Client.builder(String.valueOf(realm.client())).build()) {
      Session session = client.login("trial", "trial", new SessionListener() {}).join();
      session.enterMap().join();
      session.click(new Position(-5, 0, -5));
      session.ping().join();
    }
  }
}
