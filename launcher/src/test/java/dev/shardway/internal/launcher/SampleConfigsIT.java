package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.config.ConfigReport;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped cluster files that no other test starts. */
class SampleConfigsIT {
  @ParameterizedTest
  @CsvSource({"three-hosts.yaml, a password", "compose.yaml, ''"})
  void eachIsValidWithoutAWarning(String name, String password, @TempDir Path data) {
    Path file = Path.of(System.getProperty("shardway.distribution"), "config", name);
    var env =
        Map.of("SHARDWAY_SECRET", "0123456789abcdef", "SHARDWAY_COORDINATOR_PASSWORD", password);

    assertThat(ConfigReport.warnings(ClusterConfigs.read(file, data, env))).isEmpty();
  }
}
