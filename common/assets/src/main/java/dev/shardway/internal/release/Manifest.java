package dev.shardway.internal.release;

import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What Version.txt says.
 *
 * @param release rises with every change, a rollback included; 0 in an older tool's manifest
 * @param restores the release that this one rolls back to, or 0
 * @param version FileVersion.MD5, which depends on the content alone
 * @param files paks first, then other files
 */
public record Manifest(long release, long restores, String version, List<ReleaseFile> files) {
  public static final String FILE = "Version.txt";
  public static final String OBJECTS = "objects";

  private static final Pattern OBJECT_PATH = Pattern.compile(OBJECTS + "/([0-9a-f]{64})\\.bin");

  public Manifest {
    files = List.copyOf(files);
  }

  /** Where content lies under its hash. Some web servers refuse a name without an extension. */
  public static String objectPath(String sha256) {
    return OBJECTS + "/" + sha256 + ".bin";
  }

  /** The hash that an object's path holds, or null for any other path. */
  public static @Nullable String hashOf(String path) {
    Matcher object = OBJECT_PATH.matcher(path);
    return object.matches() ? object.group(1) : null;
  }

  /** The file that a user means, who may add ".pak" and need not mind case. */
  public ReleaseFile named(String name) throws FormatException {
    return files.stream()
        .filter(file -> file.name().equalsIgnoreCase(name) || file.path().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () -> new FormatException("the release has nothing named " + Text.quote(name)));
  }

  /** Whether another tool wrote it, so that it has names and labels and nothing else. */
  public boolean legacy() {
    return release == 0;
  }

  /**
   * The named files and all that they need, each after its dependencies. Where files need each
   * other, the order among them is arbitrary but stable.
   */
  public List<ReleaseFile> closure(Collection<String> names) {
    Map<String, ReleaseFile> unvisited = new HashMap<>();
    files.forEach(file -> unvisited.put(file.name(), file));
    List<ReleaseFile> ordered = new ArrayList<>();
    // Explicit stacks, since a chain of dependencies may be deeper than the thread's.
    Deque<ReleaseFile> open = new ArrayDeque<>();
    Deque<Iterator<String>> pending = new ArrayDeque<>(List.of(names.iterator()));
    while (!pending.isEmpty()) {
      if (pending.element().hasNext()) {
        ReleaseFile file = unvisited.remove(pending.element().next());
        if (file != null) {
          open.push(file);
          pending.push(file.dependencies().iterator());
        }
      } else {
        pending.pop();
        if (!open.isEmpty()) {
          ordered.add(open.pop());
        }
      }
    }
    return ordered;
  }
}
