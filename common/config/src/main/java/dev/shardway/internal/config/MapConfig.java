package dev.shardway.internal.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One map of the world.
 *
 * @param navmesh {@code builtin:NAME}, or a file's absolute path
 * @param spawn x, y and z
 * @param region the side of its regions in metres, or 0 if it has none
 */
public record MapConfig(String name, String navmesh, List<Float> spawn, float region) {
  public MapConfig {
    spawn = List.copyOf(spawn);
  }

  private static final String BUILTIN = "builtin:";
  private static final List<String> BUILTIN_MAPS = List.of("town", "dungeon", "field");
  private static final List<Float> BUILTIN_SPAWN = List.of(-10f, 0f, -10f);

  static List<MapConfig> readAll(Setting list, Path baseFolder) {
    if (list.node() == null) {
      return List.of();
    }
    Map<String, Setting> names = new HashMap<>();
    List<MapConfig> maps = new ArrayList<>();
    for (Setting item : list.items()) {
      Setting name = item.withKeys("name", "navmesh", "spawn", "region").get("name");
      Setting first = names.put(name.name().toLowerCase(Locale.ROOT), name);
      if (first != null) {
        throw name.mistake("duplicate map name; it is also on line " + first.line());
      }
      String navmesh = navmesh(item.get("navmesh"), baseFolder);
      Setting spawn = item.get("spawn");
      maps.add(
          new MapConfig(
              name.name(),
              navmesh,
              navmesh.startsWith(BUILTIN)
                  ? spawn.or(BUILTIN_SPAWN, MapConfig::point)
                  : point(spawn),
              item.get("region").or(0f, WorldConfig::regionSize)));
    }
    if (maps.isEmpty()) {
      throw list.expected("at least one map");
    }
    return maps;
  }

  private static String navmesh(Setting setting, Path baseFolder) {
    String what = "a file, or " + BUILTIN + String.join(", " + BUILTIN, BUILTIN_MAPS);
    String text = setting.text(what);
    if (text.startsWith(BUILTIN)) {
      if (!BUILTIN_MAPS.contains(text.substring(BUILTIN.length()))) {
        throw setting.expected(what);
      }
      return text;
    }
    Path file = setting.file(baseFolder, text);
    if (!Files.isRegularFile(file)) {
      throw setting.mistake("there is no file " + file);
    }
    return file.toString();
  }

  private static List<Float> point(Setting setting) {
    if (setting.items().size() != 3) {
      throw setting.expected("[x, y, z]");
    }
    return setting.items().stream().map(axis -> axis.number(-1_000_000, 1_000_000)).toList();
  }
}
