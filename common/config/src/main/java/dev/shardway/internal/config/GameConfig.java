package dev.shardway.internal.config;

import java.nio.file.Path;
import java.util.List;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/**
 * The game that a cluster runs.
 *
 * @param model the jars of its messages, fixed while a process runs
 * @param logic the jars of its modules, which a reload swaps
 */
public record GameConfig(boolean sample, List<Path> model, List<Path> logic) {
  /** The jars need not exist yet: a restarted process gets its logic from the cluster. */
  static GameConfig read(Setting section, Path baseFolder) {
    if (section.isPresent() && !section.isSection()) {
      return new GameConfig(
          section.oneOf(List.of("sample", "none")).equals("sample"), List.of(), List.of());
    }
    section.withKeys("model", "logic");
    List<Path> logic = jars(section.get("logic"), baseFolder);
    if (section.isPresent() && logic.isEmpty()) {
      throw section.get("logic").expected("at least one jar");
    }
    return new GameConfig(false, jars(section.get("model"), baseFolder), logic);
  }

  private static List<Path> jars(Setting setting, Path baseFolder) {
    List<Setting> items =
        setting.node() instanceof ScalarNode && setting.isPresent()
            ? List.of(setting)
            : setting.items();
    return items.stream().map(item -> item.file(baseFolder, item.text("a jar"))).toList();
  }
}
