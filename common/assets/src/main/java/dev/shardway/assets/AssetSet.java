package dev.shardway.assets;

import java.nio.file.Path;
import java.util.List;

/**
 * A complete, installed set of assets. Its folder changes with each update.
 *
 * @param release rises with every publish and rollback; 0 if another tool wrote the manifest
 * @param version the manifest's {@code FileVersion.MD5}
 * @param mountOrder the paks, each after those that it needs
 * @param otherFiles the files that are not paks
 */
public record AssetSet(
    long release, String version, Path folder, List<Path> mountOrder, List<Path> otherFiles) {
  public AssetSet {
    mountOrder = List.copyOf(mountOrder);
    otherFiles = List.copyOf(otherFiles);
  }
}
