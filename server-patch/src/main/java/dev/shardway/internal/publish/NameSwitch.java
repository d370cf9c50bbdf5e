package dev.shardway.internal.publish;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.release.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Points the plain names, which old updaters fetch, at new content, and then replaces the manifest.
 * All that can be slow or run out of space is done first, and a failure puts the names back.
 */
final class NameSwitch {
  private record Change(Path name, Path next, @Nullable Path former) {}

  private final Path root;
  private final Path staging;
  private final List<Change> changes = new ArrayList<>();
  private final Set<String> kept = new HashSet<>();
  private final List<String> obsolete = new ArrayList<>();

  NameSwitch(Path root, Path staging) {
    this.root = root;
    this.staging = staging;
  }

  void link(String path, Path object) throws IOException {
    Path name = SafePaths.prepare(root, path);
    kept.add(SafePaths.fold(path));
    Path former = null;
    if (Files.isRegularFile(name)) {
      if (Files.mismatch(name, object) < 0) {
        return;
      }
      former = staged();
      Disk.linkOrCopy(name, former);
    }
    Path next = staged();
    Disk.linkOrCopy(object, next);
    changes.add(new Change(name, next, former));
  }

  /** Removes a name once the manifest is live, unless it was linked. */
  void remove(String path) {
    obsolete.add(path);
  }

  /** Without a manifest, only the names are put right. */
  void commit(byte @Nullable [] manifest) throws IOException {
    List<Change> all = new ArrayList<>(changes);
    if (manifest != null) {
      Path next = Files.write(staged(), manifest);
      Disk.sync(next);
      all.add(new Change(root.resolve(Manifest.FILE), next, null));
    }
    int done = 0;
    try {
      for (; done < all.size(); done++) {
        Files.move(all.get(done).next(), all.get(done).name(), ATOMIC_MOVE);
      }
    } catch (IOException e) {
      undo(all.subList(0, done), e);
      throw e;
    }
    Disk.syncFolder(root);
    // Where case is ignored, a name that changed only in case is still in use.
    obsolete.stream()
        .filter(path -> !kept.contains(SafePaths.fold(path)))
        .forEach(this::removeIfAble);
  }

  private static void undo(List<Change> made, IOException cause) {
    for (Change change : made) {
      try {
        if (change.former() == null) {
          Files.delete(change.name());
        } else {
          Files.move(change.former(), change.name(), ATOMIC_MOVE);
        }
      } catch (IOException e) {
        cause.addSuppressed(e);
      }
    }
  }

  private void removeIfAble(String path) {
    try {
      for (Path file = SafePaths.resolve(root, path);
          file != null && !file.equals(root);
          file = file.getParent()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException _) {
      // Its folder holds more, or it is in use. The release is live, and does not list it.
    }
  }

  private Path staged() {
    return staging.resolve(UUID.randomUUID().toString());
  }
}
