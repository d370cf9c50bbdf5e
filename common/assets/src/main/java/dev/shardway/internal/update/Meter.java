package dev.shardway.internal.update;

import dev.shardway.assets.UpdateProgress;
import dev.shardway.internal.release.ReleaseFile;
import java.util.List;
import java.util.function.Consumer;

/** Counts one stage's progress from many threads, and tells the listener in order. */
final class Meter {
  private final Consumer<UpdateProgress> listener;
  private final UpdateProgress.Stage stage;
  private final long totalBytes;
  private final int totalFiles;
  private long doneBytes;
  private int doneFiles;

  private Meter(
      Consumer<UpdateProgress> listener, UpdateProgress.Stage stage, List<ReleaseFile> files) {
    this.listener = listener;
    this.stage = stage;
    totalBytes =
        files.stream().anyMatch(file -> file.size() < 0)
            ? UpdateProgress.UNKNOWN
            : files.stream().mapToLong(ReleaseFile::size).sum();
    totalFiles = files.size();
  }

  static Meter start(
      Consumer<UpdateProgress> listener, UpdateProgress.Stage stage, List<ReleaseFile> files) {
    Meter meter = new Meter(listener, stage, files);
    meter.advance(0, 0);
    return meter;
  }

  synchronized void advance(long bytes, int files) {
    doneBytes += bytes;
    doneFiles += files;
    listener.accept(new UpdateProgress(stage, doneBytes, totalBytes, doneFiles, totalFiles));
  }
}
