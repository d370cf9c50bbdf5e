package dev.shardway.internal.config;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How scenes run.
 *
 * @param viewRadius in metres
 * @param freeTransfer whether a client may ask to be moved to any map
 * @param viewCap the most entities in one view, or 0 for no limit
 * @param viewBudget the most bytes a second of one client's view, or 0 for no limit
 * @param lineCapacity the most players in one scene, or 0 for no limit
 * @param longestStay how long a game may keep a character whose client has gone
 * @param regions by a map's name, what takes the place of its region in the table
 */
public record WorldConfig(
    Duration tick,
    float viewRadius,
    Duration autosave,
    boolean freeTransfer,
    int viewCap,
    int viewBudget,
    int lineCapacity,
    Duration closeEmptyAfter,
    Duration resumeGrace,
    Duration longestStay,
    Map<String, Float> regions) {
  static WorldConfig read(Setting section, boolean development) {
    section.withKeys(
        "tick",
        "view-radius",
        "autosave",
        "free-transfer",
        "view-cap",
        "view-budget",
        "line-capacity",
        "close-empty-after",
        "resume-grace",
        "longest-stay",
        "regions");
    Map<String, Float> regions = new HashMap<>();
    section.get("regions").entries().forEach((map, size) -> regions.put(map, regionSize(size)));
    Optional<Integer> viewCap =
        section
            .get("view-cap")
            .or(Optional.empty(), value -> Optional.of(value.integer(0, 1_000_000)));
    return new WorldConfig(
        section.get("tick").or(Duration.ofMillis(50), value -> value.duration("1ms", "10s")),
        section.get("view-radius").or(40f, value -> value.number(1, 100_000)),
        section.get("autosave").or(Duration.ofSeconds(5), value -> value.duration("10ms", "24h")),
        section.get("free-transfer").or(development, Setting::flag),
        viewCap.orElse(1000),
        // A file that chooses a cap has no other limit, unless it asks for one.
        section.get("view-budget").or(viewCap.isEmpty() ? 32 << 10 : 0, WorldConfig::viewBudget),
        section
            .get("line-capacity")
            .or(development ? 500 : 200, value -> value.integer(0, 1_000_000)),
        section
            .get("close-empty-after")
            .or(Duration.ofSeconds(30), value -> value.duration("100ms", "24h")),
        section
            .get("resume-grace")
            .or(Duration.ofSeconds(60), value -> value.duration("100ms", "1h")),
        section
            .get("longest-stay")
            .or(Duration.ofMinutes(2), value -> value.duration("100ms", "1h")),
        Map.copyOf(regions));
  }

  static float regionSize(Setting value) {
    return value.number(0, 1_000_000);
  }

  private static int viewBudget(Setting value) {
    return (int) value.bytes("0B", "1GiB");
  }
}
