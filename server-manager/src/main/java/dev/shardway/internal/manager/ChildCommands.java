package dev.shardway.internal.manager;

import dev.shardway.internal.config.ProcessConfig;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command lines of a Manager's children: this same Java and build, with {@code run}. */
public record ChildCommands(Class<?> mainClass, Path config, Path data) {
  /** The embedded ZooKeeper's id, and its role on the command line. */
  public static final String COORDINATOR = "coordinator";

  /** The embedded ZooKeeper prints a line that starts so, once it has its port. */
  public static final String LISTENING = "Coordinator listening on ";

  private static final List<String> DEFAULTS = List.of("-Xms32m", "-XX:+ExitOnOutOfMemoryError");

  List<String> coordinator() {
    return command(COORDINATOR, COORDINATOR, List.of("-XX:TieredStopAtLevel=1"));
  }

  List<String> of(ProcessConfig process) {
    return command(process.role().label(), process.id(), process.jvmOptions());
  }

  private List<String> command(String role, String id, List<String> options) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    // Properties and module flags suit every process; heap sizes and debug ports do not.
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> flag.startsWith("-D") || flag.startsWith("--"))
        .forEach(command::add);
    command.addAll(DEFAULTS);
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass.getName()));
    command.addAll(List.of("run", role, "--id=" + id, "--quiet"));
    command.addAll(List.of("--config=" + config, "--data=" + data));
    return command;
  }
}
