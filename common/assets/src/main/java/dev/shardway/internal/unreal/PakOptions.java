package dev.shardway.internal.unreal;

import dev.shardway.internal.files.SafePaths;

/** How a pak is written. The mount point is given forward slashes and a closing one. */
public record PakOptions(PakVersion version, boolean compress, String mountPoint) {
  public static final String DEFAULT_MOUNT_POINT = "../../../";
  public static final PakOptions DEFAULT =
      new PakOptions(PakVersion.V11, false, DEFAULT_MOUNT_POINT);

  public PakOptions {
    if (mountPoint.isEmpty()
        || mountPoint.length() > SafePaths.MAX_LENGTH
        || mountPoint.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException(
          "the mount point must be 1 to " + SafePaths.MAX_LENGTH + " printable characters");
    }
    mountPoint = mountPoint.replace('\\', '/');
    mountPoint = mountPoint.endsWith("/") ? mountPoint : mountPoint + "/";
  }
}
