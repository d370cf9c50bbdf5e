package dev.shardway.internal.config;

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

  public LoggingConfig {
    levels = Map.copyOf(levels);
  }
}
