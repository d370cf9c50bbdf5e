package dev.shardway.internal.manager;

import dev.shardway.internal.config.ProcessConfig;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command lines of a Manager's children: this same Java and build, with {@code run}. */
public record ChildCommands(Class<?> mainClass, Path config, Path data) {
  /** The embedded ZooKeeper's id, and its role on the command line. */
  public static final String COORDINATOR = "coordinator";

  /** The embedded ZooKeeper prints a line that starts so, once it has its port. */
  public static final String LISTENING = "Coordinator listening on ";

  /** A child prints this line when it stops by an operator's order, which is no crash. */
  public static final String RESTARTING = "Stopping for a restart";

  private static final List<String> DEFAULTS = List.of("-Xms32m", "-XX:+ExitOnOutOfMemoryError");

  /**
   * Properties, module flags and page sizes suit every process; heap sizes and debug ports do not.
   */
  private static final List<String> SHARED =
      List.of(
          "-D",
          "--",
          "-Xlog:cds",
          "-Xlog:pagesize",
          "-XX:+UseTransparentHugePages",
          "-XX:-UseTransparentHugePages");

  private static final String CLASS_ARCHIVE = "-XX:SharedArchiveFile=";

  List<String> coordinator() {
    return command(COORDINATOR, COORDINATOR, List.of("-XX:TieredStopAtLevel=1"));
  }

  List<String> of(ProcessConfig process) {
    return command(process.role().label(), process.id(), process.jvmOptions());
  }

  /** Up to the subcommand, for a process that is started often and so should start cheaply. */
  public static List<String> shortLived(Class<?> mainClass) {
    return java(
        mainClass, options(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")), List.of());
  }

  /** Up to the subcommand, with the options that a Manager gives a server. */
  public static List<String> longLived(Class<?> mainClass) {
    return java(mainClass, options(List.of()), List.of());
  }

  private static List<String> options(List<String> own) {
    List<String> options = new ArrayList<>(DEFAULTS);
    inputFlags().filter(flag -> flag.startsWith(CLASS_ARCHIVE)).forEach(options::add);
    options.addAll(own);
    return options;
  }

  private List<String> command(String role, String id, List<String> own) {
    return java(
        mainClass,
        options(own),
        List.of("run", role, "--id=" + id, "--quiet", "--config=" + config, "--data=" + data));
  }

  /** The command line for another JVM of this same Java and build. */
  public static List<String> java(Class<?> mainClass, List<String> options, List<String> args) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    inputFlags().filter(flag -> SHARED.stream().anyMatch(flag::startsWith)).forEach(command::add);
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass.getName()));
    command.addAll(args);
    return command;
  }

  private static Stream<String> inputFlags() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream();
  }
}
