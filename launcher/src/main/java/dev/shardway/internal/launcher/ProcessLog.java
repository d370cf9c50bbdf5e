package dev.shardway.internal.launcher;

import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.Logging;
import java.io.IOException;
import org.slf4j.LoggerFactory;

/** Keeps a process's log file open around its work. */
final class ProcessLog {
  interface Work {
    void run() throws IOException, InterruptedException;
  }

  private ProcessLog() {}

  static void during(ClusterConfig config, String id, boolean warnOnConsole, Work work)
      throws IOException, InterruptedException {
    Logging.start(config, id, warnOnConsole);
    try {
      work.run();
    } catch (IOException | RuntimeException | Error e) {
      // Not a warning, which the console would show beside the command's own message.
      LoggerFactory.getLogger(ProcessLog.class).info("{} failed", id, e);
      throw e;
    } finally {
      Logging.stop();
    }
  }
}
