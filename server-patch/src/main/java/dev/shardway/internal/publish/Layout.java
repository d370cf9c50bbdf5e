package dev.shardway.internal.publish;

import dev.shardway.internal.files.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which files go into which pak.
 *
 * @param by decides for the files that no rule matches
 * @param rules the first that matches wins
 * @param others globs of the files to publish as they are, outside any pak
 * @param listed if not null, only these files and their companions are published
 */
public record Layout(By by, List<Rule> rules, List<Glob> others, @Nullable List<String> listed) {
  public static final Layout BY_FOLDER = new Layout(By.FOLDER, List.of(), List.of(), null);

  /** A pak for each top-level folder, for each asset, or one for all. */
  public enum By {
    FOLDER,
    ASSET,
    ALL
  }

  /** Sends the files that match a glob to a named pak. */
  public record Rule(Glob glob, String pak) {
    /** Reads {@code GLOB=NAME}. */
    public static Rule parse(String text) {
      int equals = text.lastIndexOf('=');
      String pak = text.substring(equals + 1).strip().replaceFirst("(?i)\\.pak$", "");
      if (equals <= 0 || pak.isEmpty() || pak.contains("/")) {
        throw new IllegalArgumentException(
            Text.quote(text) + " is not GLOB=NAME, as in Maps/**=Maps");
      }
      return new Rule(Glob.of(text.substring(0, equals).strip()), pak);
    }
  }
}
