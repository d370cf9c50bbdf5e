package dev.shardway.internal.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Rules for the relative, slash-separated names that archives and manifests hold. */
public final class SafePaths {
  public static final int MAX_LENGTH = 1024;

  private static final Pattern DOTS_AND_SPACES = Pattern.compile("[. ]*");
  private static final Pattern WINDOWS_ALIAS =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d) *(\\..*)?|.*[. ]");

  private SafePaths() {}

  /** Refuses a name that could leave its folder on any operating system. */
  public static String check(String name) throws FormatException {
    if (name.length() > MAX_LENGTH) {
      throw unsafe(name, "it is longer than " + MAX_LENGTH + " characters");
    }
    if (name.chars().anyMatch(c -> Character.isISOControl(c) || c == '\\' || c == ':')) {
      throw unsafe(name, "it holds a colon, a backslash or a control character");
    }
    for (String part : name.split("/", -1)) {
      if (DOTS_AND_SPACES.matcher(part).matches()) {
        throw unsafe(name, "it must be relative and stay inside its folder");
      }
      if (File.separatorChar == '\\' && WINDOWS_ALIAS.matcher(part).matches()) {
        throw unsafe(name, "Windows reserves that name");
      }
    }
    return name;
  }

  /** Refuses names that cannot share a folder where case is ignored, as Unreal ignores it. */
  public static void checkDistinct(Collection<String> names) throws FormatException {
    NavigableMap<String, String> folded = new TreeMap<>();
    for (String name : names) {
      String twin = folded.put(fold(name), name);
      if (twin != null) {
        throw clash(twin, name);
      }
    }
    for (String name : names) {
      String asFolder = fold(name) + "/";
      Map.Entry<String, String> below = folded.ceilingEntry(asFolder);
      if (below != null && below.getKey().startsWith(asFolder)) {
        throw clash(name, below.getValue());
      }
    }
  }

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  public static Path resolve(Path root, String name) throws FormatException {
    try {
      return root.resolve(check(name));
    } catch (InvalidPathException e) {
      throw new FormatException(
          "this system cannot name a file "
              + Text.quote(name)
              + "; if it is not ASCII, set a UTF-8 locale such as LC_ALL=C.UTF-8",
          e);
    }
  }

  /** Makes the folders that lead to a file, without following a symbolic link out of the root. */
  public static Path prepare(Path root, String name) throws IOException {
    Path file = resolve(root, name);
    Path folder = root;
    String[] parts = name.split("/", -1);
    for (int i = 0; i < parts.length - 1; i++) {
      folder = folder.resolve(parts[i]);
      if (Files.isSymbolicLink(folder)) {
        throw unsafe(name, "it leads through the symbolic link " + folder);
      }
      if (!Files.isDirectory(folder)) {
        Files.createDirectory(folder);
      }
    }
    return file;
  }

  /** The slash-separated name of a file below a root. */
  public static String nameOf(Path root, Path file) {
    return root.relativize(file).toString().replace(File.separatorChar, '/');
  }

  private static FormatException unsafe(String name, String why) {
    return new FormatException("unsafe path " + Text.quote(name) + ": " + why);
  }

  private static FormatException clash(String one, String other) {
    return new FormatException(
        "the names " + Text.quote(one) + " and " + Text.quote(other) + " clash (case is ignored)");
  }
}
