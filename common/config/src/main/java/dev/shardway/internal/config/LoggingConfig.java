package dev.shardway.internal.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What each process logs, and how much of it is kept.
 *
 * @param levels by logger name, overriding {@code level}
 * @param fileBytes the size at which a file is rotated
 * @param keepFiles how many rotated files are kept
 */
public record LoggingConfig(
    String level, Map<String, String> levels, long fileBytes, int keepFiles) {
  public static final LoggingConfig DEFAULT = new LoggingConfig("info", Map.of(), 20 << 20, 5);

  private static final List<String> LEVELS =
      List.of("trace", "debug", "info", "warn", "error", "off");

  public LoggingConfig {
    levels = Map.copyOf(levels);
  }

  static LoggingConfig read(Setting section) {
    section.withKeys("level", "levels", "file-size", "keep-files");
    Map<String, String> levels = new HashMap<>();
    section
        .get("levels")
        .entries()
        .forEach((logger, level) -> levels.put(logger, level.oneOf(LEVELS)));
    return new LoggingConfig(
        section.get("level").or(DEFAULT.level(), value -> value.oneOf(LEVELS)),
        levels,
        section.get("file-size").or(DEFAULT.fileBytes(), value -> value.bytes("4KiB", "16GiB")),
        section.get("keep-files").or(DEFAULT.keepFiles(), value -> value.integer(1, 1000)));
  }
}
