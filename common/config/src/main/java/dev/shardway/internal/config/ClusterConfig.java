package dev.shardway.internal.config;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A whole cluster, with every default filled in.
 *
 * @param data this machine's folder for logs, caches and embedded databases
 * @param maps new characters start in the first
 */
public record ClusterConfig(
    String name,
    boolean development,
    Path data,
    Secret secret,
    CoordinatorConfig coordinator,
    StoreConfig store,
    List<ProcessConfig> processes,
    List<MapConfig> maps,
    WorldConfig world,
    Limits limits,
    PasswordConfig passwords,
    LoggingConfig logging) {
  public ClusterConfig {
    processes = List.copyOf(processes);
    maps = List.copyOf(maps);
  }

  /** Throws {@link ConfigException} if there is no such process. */
  public ProcessConfig process(String id) {
    for (ProcessConfig process : processes) {
      if (process.id().equals(id)) {
        return process;
      }
    }
    String ids = processes.stream().map(ProcessConfig::id).collect(Collectors.joining(", "));
    throw new ConfigException(
        "the cluster has no process \"" + id + "\"; its processes are " + ids);
  }
}
