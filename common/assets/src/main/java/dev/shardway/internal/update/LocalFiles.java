package dev.shardway.internal.update;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.shardway.internal.files.Digests;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.release.ReleaseFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What was on this disk when an update began. */
final class LocalFiles {
  private final List<Path> sets;
  private final boolean quickCheck;
  private final Map<String, Verified> byPath = new HashMap<>();
  private final Map<String, Verified> byHash = new HashMap<>();

  LocalFiles(List<Path> sets, Optional<Installation.Active> active, boolean quickCheck) {
    this.sets = sets;
    this.quickCheck = quickCheck;
    active.ifPresent(
        set ->
            set.files()
                .forEach(
                    file -> {
                      Verified once = new Verified(file, set.folder().resolve(file.path()));
                      byPath.put(file.path(), once);
                      byHash.put(file.sha256(), once);
                    }));
  }

  /** What the active set recorded under the same path. It may have been damaged since. */
  Optional<Verified> recorded(ReleaseFile file) {
    return Optional.ofNullable(byPath.get(file.path()));
  }

  boolean isIntact(Verified recorded) throws IOException {
    Path file = recorded.location();
    return quickCheck
        ? Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.size(file) == recorded.entry().size()
        : Digests.matches(file, recorded.entry().size(), recorded.entry().sha256());
  }

  /** The same content in the active set, under any name, or in a set that never became active. */
  Optional<Path> withContentOf(ReleaseFile file) throws IOException {
    Optional<Verified> samePath = recorded(file);
    Verified same =
        samePath
            .filter(old -> old.entry().sha256().equals(file.sha256()))
            .orElse(byHash.get(file.sha256()));
    if (same != null && isIntact(same)) {
      return Optional.of(same.location());
    }
    for (Path other : namesakes(file)) {
      if (samePath.filter(old -> old.location().equals(other)).isEmpty()
          && Digests.matches(other, file.size(), file.sha256())) {
        return Optional.of(other);
      }
    }
    return Optional.empty();
  }

  /** The files of the same path in every set. */
  List<Path> namesakes(ReleaseFile file) throws FormatException {
    List<Path> found = new ArrayList<>();
    for (Path set : sets) {
      found.add(SafePaths.resolve(set, file.path()));
    }
    found.removeIf(path -> !Files.isRegularFile(path, NOFOLLOW_LINKS));
    return found;
  }
}
