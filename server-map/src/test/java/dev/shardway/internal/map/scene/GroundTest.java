package dev.shardway.internal.map.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Point;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.design.MapRow;
import dev.shardway.internal.design.MonsterRow;
import dev.shardway.internal.design.SpawnPoint;
import dev.shardway.internal.design.SpawnRule;
import dev.shardway.internal.map.space.EntityIds;
import dev.shardway.internal.map.space.Inboxes;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.records.SceneKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GroundTest {
  private static final int POINTS = 200_000;
  private static final Point LAST = new Point(15, 0, 5);

  /** A table in which a miss walks through the points would take 20,000,000,000 steps here. */
  @Test
  void aSceneIsFilledAmongTwoHundredThousandSpawnPointsAndAsManyRulesOfOtherMaps(
      @TempDir Path cache) {
    List<SpawnPoint> points = new ArrayList<>();
    List<SpawnRule> rules = new ArrayList<>();
    for (int id = 1; id < POINTS; id++) {
      points.add(new SpawnPoint(id, 1, -5, 0, 0, 0));
      rules.add(new SpawnRule(id, 2 * POINTS + id, 1, 1, 0));
    }
    points.add(new SpawnPoint(POINTS, 1, LAST.x(), LAST.y(), LAST.z(), 0));
    rules.add(new SpawnRule(POINTS, POINTS, 1, 1, 0));
    Design design =
        new Design(
            List.of(new MapRow(1, "terrace", "src/test/resources/terrace.obj", 1)),
            points,
            List.of(),
            List.of(new MonsterRow(1, "Rat", MonsterRow.Kind.MONSTER, 1, 1, 1, 1, 1)),
            rules,
            List.of(),
            List.of(),
            Path.of(""),
            Map.of());
    Terrain terrain = Terrain.loadAll(design, new HashMap<>(), cache).get(1);
    Space space =
        Space.of(
            new World(40, 0, new EntityIds()),
            terrain.mesh().newPathfinder(),
            new Inboxes(() -> {}),
            new SplittableRandom(1),
            () -> 0,
            (_, _) -> {});

    new Ground(space, terrain, design, SceneKey.line(1, 1), () -> 0).populate(List::of);

    assertThat(terrain.spots()).hasSize(POINTS);
    assertThat(space.world().entities())
        .singleElement()
        .matches(rat -> rat.home().distance(LAST) < 0.5f);
  }
}
