package dev.shardway.internal.soak;

import dev.shardway.client.Session;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.design.SpawnRule;
import dev.shardway.proto.SceneInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** The demo's world, with a town of four regions and vermin about the corner where they meet. */
final class SoakWorld {
  static final int TOWN = 1;
  static final int REGION_METRES = 80;

  /** The row of the one monster that bots strike. It dies of one blow. */
  static final int RAT = 7;

  static final int GOLD_A_RAT = 3;

  private SoakWorld() {}

  /** Nobody strikes the dogs, so they live to cross borders. */
  static void writeTo(Path tables) {
    try {
      Design.copyDemoTo(tables);
      append(tables, "monsters", RAT + ",Rat,monster,1,4,1,1,0");
      append(tables, "monsters", "8,Dog,monster,1,4,50,1,0");
      append(tables, "spawn_points", "105," + TOWN + ",0,0,0,8,Corner");
      append(tables, "spawn_rules", "9,105," + RAT + ",12,6");
      append(tables, "spawn_rules", "10,105,8,4,10");
      Files.writeString(
          tables.resolve("loot.csv"),
          "id,monster,item,chance,gold\n1,%d,2,0.25,%d\n".formatted(RAT, GOLD_A_RAT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** How many the spawn rules give one line of a map, by the monster's name. */
  static Map<String, Integer> monstersOf(Design design, int map) {
    return design.spawnRules().stream()
        .filter(rule -> design.spawnPoint(rule.point()).orElseThrow().map() == map)
        .collect(
            Collectors.groupingBy(
                rule -> design.monster(rule.monster()).orElseThrow().name(),
                Collectors.summingInt(SpawnRule::count)));
  }

  /** The town's line that the session is on, or 0 if it is elsewhere. */
  static int townLineOf(Session session) {
    return session
        .scene()
        .filter(scene -> scene.getMapId() == TOWN)
        .map(SceneInfo::getLine)
        .orElse(0);
  }

  private static void append(Path tables, String table, String row) throws IOException {
    Path file = tables.resolve(table + ".csv");
    Files.writeString(file, Files.readString(file).stripTrailing() + "\n" + row + "\n");
  }
}
