package dev.shardway.internal.launcher;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.shardway.internal.cluster.Coordination;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.CoordinatorConfig;
import dev.shardway.internal.config.Logging;
import dev.shardway.internal.manager.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "status", description = "Lists the processes of a running cluster.")
final class StatusCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(4);
  private static final Duration PATIENCE_IF_RUNNING = Duration.ofSeconds(15);

  @Option(names = "--json", description = "Print a JSON list instead of a table.")
  private boolean json;

  @Mixin private ClusterOptions options = new ClusterOptions();

  @Override
  public Integer call() throws IOException, InterruptedException, ExecutionException {
    Logging.quiet();
    // An unreachable ZooKeeper is reported below, once.
    ((Logger) LoggerFactory.getLogger(Coordination.class.getPackageName())).setLevel(Level.OFF);
    RunFolder run = new RunFolder(options.data());
    RunFolder.Running running = run.running().orElse(null);
    Path file =
        running == null || options.givenFile().isPresent() ? options.file() : running.config();
    ClusterConfig config = options.read(file);
    String connect = running == null ? config.coordinator().connect() : running.connect();
    try {
      List<Member> members =
          members(config.name(), connect, running == null ? PATIENCE : PATIENCE_IF_RUNNING);
      StatusReport report = StatusReport.of(config.processes(), members);
      if (running != null) {
        report = report.supervised(run.owner(), run.supervised());
      }
      Shardway.console().println(json ? report.json() : report.table());
      return 0;
    } catch (TimeoutException e) {
      String silence = "ZooKeeper at " + connect + " does not answer";
      throw new IllegalStateException(
          running == null
              ? "no cluster is running: nothing uses " + options.data() + ", and " + silence
              : silence + ", although processes are running on " + options.data(),
          e);
    }
  }

  private static List<Member> members(String name, String connect, Duration patience)
      throws InterruptedException, ExecutionException, TimeoutException {
    var config = new CoordinatorConfig(null, connect, patience, Duration.ZERO);
    try (Coordination coordination = Coordination.connect(name, config)) {
      coordination.membership().loaded().get(patience.toMillis(), TimeUnit.MILLISECONDS);
      return coordination.membership().members();
    }
  }
}
