package dev.shardway.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class LoggingTest {
  private static final Logger LOG = LoggerFactory.getLogger("game");

  @TempDir Path temp;

  private Path start(String logging) {
    Path data = temp.resolve("100% (x86) data");
    ClusterConfig config =
        ClusterConfigs.parse("c.yaml", "logging: " + logging, temp, data, Map.of());
    Logging.start(config, "map-1", false);
    return Logging.folder(config).resolve("map-1.log");
  }

  @Test
  void quotedTextCannotStartALine() throws IOException {
    Path file = start("{}");
    LOG.info("name {}", "a\r\nforged\u001b[2J\u2028", new IllegalStateException("b\nforged"));
    Logging.stop();

    List<String> lines = Files.readAllLines(file);
    assertThat(lines.getFirst()).endsWith("game: name a\\r\\nforged\\u001b[2J\\u2028");
    assertThat(lines.subList(1, lines.size())).isNotEmpty().allMatch(line -> line.startsWith("\t"));
  }

  @Test
  void levelsApplyByLoggerAndLibrariesAreQuietUnlessAsked() {
    Path file = start("{level: warn, levels: {game: debug, org.mongodb: info}}");
    LOG.debug("ours");
    LoggerFactory.getLogger("other").info("chatter");
    LoggerFactory.getLogger("org.apache.zookeeper.ClientCnxn").warn("chatter");
    LoggerFactory.getLogger("org.mongodb.driver.cluster").info("asked for");
    Logging.stop();

    assertThat(file).content().contains("ours", "asked for").doesNotContain("chatter");
  }

  @Test
  void filesRotateAndOldOnesGo() {
    Path file = start("{file-size: 4KiB, keep-files: 2}");
    for (int i = 0; i < 1000; i++) {
      LOG.info("line {}", i);
    }
    Logging.stop();

    assertThat(file).content().contains("line 999");
    assertThat(file.getParent().toFile().list())
        .containsExactlyInAnyOrder("map-1.log", "map-1.log.1", "map-1.log.2");
  }
}
