package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardway.internal.starter.Launch;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the figures count. How good they are is for the benchmark to say. */
class BenchRegionsIT {
  @RegisterExtension final LocalCluster cluster = new LocalCluster();

  @Test
  void costComparesTheSameWalkersInRegionsAndInOneScene() throws IOException {
    Launch bench =
        cluster.shardway(
            "bench",
            "regions",
            "cost",
            "--count=60",
            "--side=160",
            "--region=80",
            "--warm-up=1s",
            "--duration=4s",
            "--data=" + cluster.data());

    assertThat(bench.exitCode()).as(bench.err()).isZero();
    JsonNode figures = new ObjectMapper().readTree(bench.out());
    JsonNode cut = figures.get("in_regions");
    JsonNode whole = figures.get("one_scene");
    assertThat(cut.get("regions").asInt()).isEqualTo(4);
    assertThat(cut.get("ghosts_each").asDouble()).isPositive();
    assertThat(whole.get("scenes").asInt()).isOne();
    assertThat(whole.get("kb_s_each").asDouble()).isPositive();
    assertThat(figures.get("cpu_ratio").asDouble())
        .isCloseTo(
            cut.get("server_cores").asDouble() / whole.get("server_cores").asDouble(),
            withinPercentage(1));
  }
}
