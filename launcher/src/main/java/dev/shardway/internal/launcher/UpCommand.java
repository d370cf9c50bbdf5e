package dev.shardway.internal.launcher;

import dev.shardway.internal.admin.Site;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.Logging;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.manager.ChildCommands;
import dev.shardway.internal.manager.Manager;
import dev.shardway.internal.manager.RunFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "up",
    description = "Starts this host's processes, and restarts any that dies or hangs.")
final class UpCommand implements Callable<Integer> {
  private static final int MIN_HANG_SECONDS = 2;

  @Mixin private ClusterOptions options = new ClusterOptions();

  @Option(
      names = "--host",
      paramLabel = "LABEL",
      description = "This machine's label in the cluster file. Needed if the file has several.")
  private @Nullable String host;

  @Option(
      names = "--hang-limit",
      paramLabel = "TIME",
      converter = TimeText.class,
      description = "How long a process may stand still before it is killed. Default: 30s.")
  private Duration hangLimit = Manager.HANG_LIMIT;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (hangLimit.toSeconds() < MIN_HANG_SECONDS) {
      throw new IllegalArgumentException("--hang-limit must be at least " + MIN_HANG_SECONDS + "s");
    }
    manage(options, host, hangLimit);
    return 0;
  }

  static void manage(ClusterOptions options, @Nullable String host, Duration hangLimit)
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
          config,
          "manager",
          true,
          () -> {
            try (Site site = new Site(config, label)) {
              site.printLinks(out);
              new Manager(config, label, commands, hangLimit, out).run(stop);
            }
          });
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
