package dev.shardway.internal.launcher;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.starter.ClusterSpec;
import dev.shardway.internal.starter.ProcessCluster;
import dev.shardway.internal.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** The options of the commands that start a cluster of their own, and throw it away. */
final class OwnClusterOptions {
  interface Work<T> {
    T run(ProcessCluster cluster) throws InterruptedException;
  }

  @Option(
      names = "--store",
      paramLabel = "URI",
      showDefaultValue = Visibility.NEVER,
      description = "An empty MongoDB database, in place of SQLite.")
  private @Nullable String store;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the cluster's folder is made, which stays if the run fails.")
  private Path data = Path.of("data");

  Optional<String> mongoDb() {
    if (store != null && !store.startsWith("mongodb")) {
      throw new IllegalArgumentException("the store must be mongodb://HOST:PORT/DATABASE");
    }
    return Optional.ofNullable(store);
  }

  /**
   * Hands the work a cluster that has not been started. No process is left running, whatever
   * happens. An {@link IllegalStateException} keeps the folder, and is told where that is.
   */
  <T> T with(String name, List<String> shardway, Work<T> work)
      throws IOException, InterruptedException {
    Optional<String> mongoDb = mongoDb();
    Path folder =
        Files.createTempDirectory(Files.createDirectories(data.toAbsolutePath()), name + "-");
    T result;
    try (ProcessCluster cluster = new ProcessCluster(folder, shardway, ClusterSpec.LOCAL)) {
      cluster.shareCache(data.resolve("cache"));
      mongoDb.ifPresent(cluster::useStore);
      result = work.run(cluster);
    } catch (IllegalArgumentException | StoreException refused) {
      Disk.deleteTree(folder);
      throw refused;
    } catch (IllegalStateException e) {
      throw new IllegalStateException(
          "the %s failed; its logs are in %s%n%s"
              .formatted(name, folder.resolve("data/logs"), e.getMessage()),
          e);
    }
    Disk.deleteTree(folder);
    return result;
  }
}
