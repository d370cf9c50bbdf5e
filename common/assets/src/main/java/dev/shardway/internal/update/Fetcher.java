package dev.shardway.internal.update;

import dev.shardway.internal.release.ReleaseFile;
import java.io.IOException;
import java.util.Optional;

/** Gets the files of one kind of manifest. Called from several threads, for different files. */
interface Fetcher {
  /** A copy on this disk that need not be fetched again. */
  Optional<Verified> findLocal(ReleaseFile file) throws IOException;

  /** Names the file's download. Files with equal keys have equal content. */
  String key(ReleaseFile file);

  Verified fetch(ReleaseFile file, Meter meter) throws IOException, InterruptedException;
}
