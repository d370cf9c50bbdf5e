package dev.shardway.internal.launcher;

import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.manager.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** The options of every command that works on a cluster. */
final class ClusterOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description =
          "The cluster file. Default: Shardway's config/local.yaml; for dev, one process of each"
              + " role.")
  private @Nullable Path config;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      showDefaultValue = Visibility.NEVER,
      description = "The folder for logs, caches and embedded databases. Default: ./data.")
  private Path data = Path.of("data");

  Path data() {
    return data.toAbsolutePath().normalize();
  }

  Optional<Path> givenFile() {
    return Optional.ofNullable(config).map(Path::toAbsolutePath);
  }

  Path file() {
    return givenFile()
        .orElse(Path.of(System.getProperty("shardway.home", ""), "config", "local.yaml"))
        .toAbsolutePath();
  }

  /** The {@code up} or {@code dev} on the data folder, unless {@code --config} names another. */
  Optional<RunFolder.Running> running() {
    return new RunFolder(data()).running().filter(this::isMeant);
  }

  private boolean isMeant(RunFolder.Running running) {
    try {
      return config == null
          || running.config() == null
          || Files.isSameFile(file(), running.config());
    } catch (IOException _) {
      return false;
    }
  }

  /** The file that the running cluster was started with, or else the given one. */
  ClusterConfig readRunning() {
    return running().map(running -> read(running.config())).orElseGet(this::read);
  }

  ClusterConfig read() {
    return read(file());
  }

  /** Without a file, these are the development settings. */
  ClusterConfig read(@Nullable Path file) {
    return file == null
        ? ClusterConfigs.development(data(), System.getenv())
        : ClusterConfigs.read(file, data(), System.getenv());
  }
}
