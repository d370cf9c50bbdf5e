package dev.shardway.assets;

/** How far an update is within a stage. Bytes taken from an installed file count as done. */
public record UpdateProgress(
    Stage stage, long doneBytes, long totalBytes, int doneFiles, int totalFiles) {
  /** The total of an older tool's release, which states no sizes. */
  public static final long UNKNOWN = -1;

  /** The stages, in their order. */
  public enum Stage {
    CHECKING,
    DOWNLOADING,
    SWITCHING
  }
}
