package dev.shardway.internal.launcher;

import dev.shardway.internal.manager.Readiness;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "dev", description = "Runs a whole cluster in one JVM.")
final class DevCommand implements Callable<Integer> {
  @Mixin private ClusterOptions options = new ClusterOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    CountDownLatch stop = StopSignals.listen();
    Path file = options.givenFile().orElse(null);
    PrintWriter out = Shardway.console();
    new DevCluster(options.read(file), file, out)
        .run(stop, members -> out.println(Readiness.line(members)));
    return 0;
  }
}
