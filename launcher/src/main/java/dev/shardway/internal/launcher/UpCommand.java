package dev.shardway.internal.launcher;

import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.Logging;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.manager.ChildCommands;
import dev.shardway.internal.manager.Manager;
import dev.shardway.internal.manager.RunFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Starts this host's processes, and restarts any that dies.")
final class UpCommand implements Callable<Integer> {
  @Mixin private ClusterOptions options = new ClusterOptions();

  @Option(
      names = "--host",
      paramLabel = "LABEL",
      description = "This machine's label in the cluster file. Needed if the file has several.")
  private @Nullable String host;

  @Override
  public Integer call() throws IOException, InterruptedException {
    manage(options, host);
    return 0;
  }

  static void manage(ClusterOptions options, @Nullable String host)
      throws IOException, InterruptedException {
    CountDownLatch stop = StopSignals.listen();
    ClusterConfig config = options.read();
    String label = hostLabel(config, host);
    RunFolder run = new RunFolder(config.data());
    try (var _ = run.lock()) {
      run.announce(new RunFolder.Running(options.file(), config.coordinator().connect()));
      PrintWriter out = Shardway.console();
      out.println("Logs are in " + Logging.folder(config));
      var commands = new ChildCommands(Shardway.class, options.file(), config.data());
      ProcessLog.during(
          config, "manager", true, () -> new Manager(config, label, commands, out).run(stop));
    }
  }

  private static String hostLabel(ClusterConfig config, @Nullable String given) {
    List<String> hosts = config.processes().stream().map(ProcessConfig::host).distinct().toList();
    if (given == null && hosts.size() == 1) {
      return hosts.getFirst();
    }
    if (given == null || !hosts.contains(given)) {
      throw new IllegalArgumentException(
          "--host must name this machine among the cluster's hosts: " + String.join(", ", hosts));
    }
    return given;
  }
}
