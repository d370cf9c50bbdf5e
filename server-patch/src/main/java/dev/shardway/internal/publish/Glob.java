package dev.shardway.internal.publish;

import dev.shardway.internal.files.SafePaths;
import dev.shardway.internal.files.Text;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;

/**
 * A pattern over relative paths that ignores case, as Unreal does. As in a .gitignore, one without
 * a slash matches at any depth, and one that matches a folder matches all below it.
 */
public final class Glob {
  private final String text;
  private final PathMatcher matcher;

  private Glob(String text, PathMatcher matcher) {
    this.text = text;
    this.matcher = matcher;
  }

  public static Glob of(String text) {
    String glob = SafePaths.fold(text).replace('\\', '/').replaceFirst("/$", "");
    glob = glob.contains("/") ? glob.replaceFirst("^\\.?/", "") : "**/" + glob;
    // The JDK's form of "any folders" needs at least one.
    glob = glob.replaceAll("(^|/)\\*\\*/", "$1{**/,}");
    try {
      return new Glob(text, FileSystems.getDefault().getPathMatcher("glob:" + glob + "{,/**}"));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          Text.quote(text) + " is not a valid glob: " + e.getDescription(), e);
    }
  }

  boolean matches(String name) {
    return matcher.matches(Path.of(SafePaths.fold(name)));
  }

  @Override
  public String toString() {
    return text;
  }
}
