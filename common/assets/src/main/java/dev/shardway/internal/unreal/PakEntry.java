package dev.shardway.internal.unreal;

import org.jspecify.annotations.Nullable;

/**
 * A file in a pak, as the index describes it.
 *
 * @param path relative to the mount point, and not yet checked for safety
 * @param offset of the record that leads the stored bytes
 * @param compression "none", "zlib", or the lower-case name of another method
 * @param sha1 of the stored bytes; an index of version 10 or later leaves it out
 */
public record PakEntry(
    String path,
    long offset,
    long storedSize,
    long size,
    String compression,
    boolean encrypted,
    @Nullable String sha1) {
  static final String NONE = "none";
  static final String ZLIB = "zlib";

  public boolean compressed() {
    return !compression.equals(NONE);
  }
}
