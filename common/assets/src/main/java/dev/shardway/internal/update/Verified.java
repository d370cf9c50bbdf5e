package dev.shardway.internal.update;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.release.ReleaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file of a release, with its real size and hash, and a place on this disk that holds it. */
record Verified(ReleaseFile entry, Path location) {
  static Verified measured(ReleaseFile entry, Path location) throws IOException {
    return new Verified(
        entry.withContent(Files.size(location), Digests.hex(Digests.sha256(), location)), location);
  }
}
