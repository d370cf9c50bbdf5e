package dev.shardway.internal.launcher;

import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.manager.Readiness;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "dev", description = "Runs a whole cluster in one JVM.")
final class DevCommand implements Callable<Integer> {
  @Mixin private ClusterOptions options = new ClusterOptions();

  @Option(
      names = "--bots",
      paramLabel = "N",
      description = "Fills the first map with so many bots.")
  private int bots;

  @Override
  public Integer call() throws IOException, InterruptedException {
    CountDownLatch stop = StopSignals.listen();
    Path file = options.givenFile().orElse(null);
    PrintWriter out = Shardway.console();
    ClusterConfig config = options.read(file);
    Townsfolk townsfolk = new Townsfolk(bots, config);
    new DevCluster(config, file, out)
        .run(
            stop,
            members -> {
              out.println(Readiness.line(members));
              townsfolk.playUntil(stop, members, out);
            });
    return 0;
  }
}
