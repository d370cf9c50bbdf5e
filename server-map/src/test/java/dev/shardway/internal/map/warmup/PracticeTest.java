package dev.shardway.internal.map.warmup;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.design.MapRow;
import dev.shardway.internal.design.SpawnPoint;
import dev.shardway.internal.game.Installer;
import dev.shardway.internal.map.scene.Content;
import dev.shardway.internal.map.scene.Terrain;
import dev.shardway.internal.net.Incidents;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PracticeTest {
  @Test
  void allItsPlayersComeThroughAndNoneOfTheGamesCodeRuns(@TempDir Path folder) {
    Design design =
        new Design(
            List.of(new MapRow(1, "terrace", "src/test/resources/terrace.obj", 1)),
            List.of(new SpawnPoint(1, 1, -5, 0, 0, 3)),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            Path.of(""),
            Map.of());
    AtomicInteger calls = new AtomicInteger();
    Installer game = new Installer(new ClassLoader() {}, List.of());
    game.add(Component.of("gold", Int64Value.getDefaultInstance()).saved());
    game.units().every(Duration.ofMillis(10), _ -> calls.incrementAndGet());
    Content content =
        new Content(game.finish("1", design), Terrain.loadAll(design, new HashMap<>(), folder));
    ClusterConfig config =
        ClusterConfigs.parse("the test", "development: true", folder, folder, Map.of());
    Incidents incidents = new Incidents();

    assertThat(Practice.run(config, content, incidents).join()).isEqualTo(Practice.PLAYERS);
    assertThat(incidents.kinds()).isEmpty();
    assertThat(calls).hasValue(0);
  }
}
