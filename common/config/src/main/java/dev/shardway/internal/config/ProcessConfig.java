package dev.shardway.internal.config;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One process of the cluster.
 *
 * @param id unique, and safe as a file name
 * @param host a label for the machine that runs it
 * @param inner for links from the other processes
 * @param client for players; null unless this is a Realm, a Gate or a Patch
 * @param monitor where health checks and metrics are served, or null
 * @param releases the folder that a Patch serves; null for other roles
 * @param threads the event loops of a Gate or a Map
 */
public record ProcessConfig(
    String id,
    Role role,
    String host,
    Endpoint inner,
    @Nullable Endpoint client,
    @Nullable Address monitor,
    @Nullable Path releases,
    int threads,
    List<String> jvmOptions) {
  public ProcessConfig {
    jvmOptions = List.copyOf(jvmOptions);
  }
}
