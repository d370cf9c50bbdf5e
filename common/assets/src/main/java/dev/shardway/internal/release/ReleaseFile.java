package dev.shardway.internal.release;

import java.util.List;

/**
 * One file of a release.
 *
 * @param name a pak's name without ".pak", or another file's relative path
 * @param md5 of the content, though in an older tool's manifest it may be any label
 * @param size -1 in an older tool's manifest
 * @param sha256 empty in an older tool's manifest
 * @param chunks the SHA-256 of the file's {@link ChunkList}; empty if it is a single chunk
 * @param dependencies the names of the files that must be installed with it
 */
public record ReleaseFile(
    String name,
    boolean pak,
    String md5,
    long size,
    String sha256,
    String chunks,
    List<String> dependencies) {
  public ReleaseFile {
    dependencies = List.copyOf(dependencies);
  }

  /** Where the file lies, both on the server and in an installed set. */
  public String path() {
    return pak ? name + ".pak" : name;
  }

  public ReleaseFile withDependencies(List<String> dependencies) {
    return new ReleaseFile(name, pak, md5, size, sha256, chunks, dependencies);
  }

  public ReleaseFile withContent(long size, String sha256) {
    return new ReleaseFile(name, pak, md5, size, sha256, chunks, dependencies);
  }
}
