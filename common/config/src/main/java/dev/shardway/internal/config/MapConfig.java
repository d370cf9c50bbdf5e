package dev.shardway.internal.config;

import java.util.List;

/**
 * One map of the world.
 *
 * @param navmesh {@code builtin:NAME}, or a file's absolute path
 * @param spawn x, y and z
 */
public record MapConfig(String name, String navmesh, List<Float> spawn) {
  public MapConfig {
    spawn = List.copyOf(spawn);
  }
}
