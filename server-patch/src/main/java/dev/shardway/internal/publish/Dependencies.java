package dev.shardway.internal.publish;

import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.SafePaths;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which paks need which, from the imports of the packages in them. */
final class Dependencies {
  private static final List<String> ALWAYS_PRESENT = List.of("/Script/", "/Engine/");
  private static final Pattern BELOW_CONTENT =
      Pattern.compile("(?i)(?:^|/)(?:([^/]+)/)??Content/(.+)");

  private record Import(String pak, String file, String target) {}

  private final Map<String, SortedSet<String>> providers = new HashMap<>();
  private final List<Import> imports = new ArrayList<>();
  private final List<String> gaps = new ArrayList<>();

  /** Reads the imports of a package, given as a file or as part of a pak. */
  interface Reader {
    SortedSet<String> imports() throws IOException;
  }

  void addPackage(String pak, String mountPoint, String path, Reader reader) throws IOException {
    for (String name : packageNames(mountPoint, path)) {
      providers.computeIfAbsent(SafePaths.fold(name), _ -> new TreeSet<>()).add(pak);
    }
    try {
      reader.imports().forEach(target -> imports.add(new Import(pak, path, target)));
    } catch (FormatException e) {
      addUnreadable(path + " in " + pak + ".pak", e.getMessage());
    }
  }

  void addUnreadable(String what, @Nullable String why) {
    gaps.add("the imports of " + what + " are unknown: " + why);
  }

  /** Whether the engine would look for a package where the mount point puts it. */
  static boolean isMountedInContent(String mountPoint, String path) {
    return BELOW_CONTENT.matcher(mountPoint + path).find();
  }

  private static List<String> packageNames(String mountPoint, String path) {
    String stem = path.substring(0, path.lastIndexOf('.'));
    String mounted = mountPoint + stem;
    List<String> names = new ArrayList<>();
    Matcher content = BELOW_CONTENT.matcher(mounted);
    if (content.find()) {
      boolean ownRoot =
          "Engine".equalsIgnoreCase(content.group(1))
              || SafePaths.fold(mounted.substring(0, content.start(2))).contains("/plugins/");
      names.add("/" + (ownRoot ? content.group(1) : "Game") + "/" + content.group(2));
    }
    if (!isMountedInContent(mountPoint, "x")) {
      // The folder that was packed may itself be the project's Content folder.
      names.add("/Game/" + stem);
    }
    return names;
  }

  /** The paks that each pak needs. Whatever may be missing from that goes to {@code problems}. */
  Map<String, SortedSet<String>> resolve(List<String> baseGame, Consumer<String> problems) {
    gaps.forEach(problems);
    List<String> base =
        Stream.concat(ALWAYS_PRESENT.stream(), baseGame.stream()).map(SafePaths::fold).toList();
    Map<String, SortedSet<String>> needs = new HashMap<>();
    for (Import edge : imports) {
      String target = SafePaths.fold(edge.target());
      SortedSet<String> paks = providers.get(target);
      if (paks == null && base.stream().noneMatch(prefix -> covers(prefix, target))) {
        problems.accept(
            "%s in %s.pak imports %s, which is in no pak and not in the base game"
                .formatted(edge.file(), edge.pak(), edge.target()));
      } else if (paks != null && !paks.contains(edge.pak())) {
        needs.computeIfAbsent(edge.pak(), _ -> new TreeSet<>()).addAll(paks);
      }
    }
    return needs;
  }

  /** /Game/Base does not cover /Game/BaseCamp, unless it is written with a closing star. */
  private static boolean covers(String prefix, String name) {
    if (prefix.endsWith("*")) {
      return name.startsWith(prefix.replaceFirst("\\*+$", ""));
    }
    return name.equals(prefix) || name.startsWith(prefix.endsWith("/") ? prefix : prefix + "/");
  }
}
