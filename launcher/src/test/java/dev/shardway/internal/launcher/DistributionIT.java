package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DistributionIT {
  private static final String VERSION = System.getProperty("shardway.version");

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws IOException {
    Path target = Files.createDirectory(folder.resolve("my games"));
    Launch tar = Launch.of("tar", target, Map.of(), "-xzf", System.getProperty("shardway.archive"));
    assertThat(tar.exitCode()).isZero();
    home = target.resolve("shardway-" + VERSION).toRealPath();
  }

  @Test
  void runsThroughLinksFromAnotherFolder() throws IOException {
    Path relative = folder.toRealPath().relativize(home.resolve("bin/shardway"));
    Path first = Files.createSymbolicLink(folder.resolve("first"), relative);
    Path second = Files.createSymbolicLink(folder.resolve("second link"), first);
    var options = Map.of("SHARDWAY_JAVA_OPTS", "-Dextra=* -XshowSettings:properties");

    Launch launch = Launch.of(second.toString(), folder, options, "--version");

    assertThat(launch.exitCode()).isZero();
    assertThat(launch.out()).isEqualTo("shardway " + VERSION + "\n");
    assertThat(launch.err()).contains("shardway.home = " + home + "\n", "extra = *\n");
  }

  @Test
  void holdsTheLicenceAndEveryJarOnTheClassPath() throws IOException {
    assertThat(home.resolve("LICENSE")).isNotEmptyFile();
    try (JarFile jar = new JarFile(home.resolve("lib/shardway.jar").toFile())) {
      String classPath = jar.getManifest().getMainAttributes().getValue("Class-Path");
      assertThat(classPath.split(" ", -1))
          .allSatisfy(name -> assertThat(home.resolve("lib").resolve(name)).isRegularFile());
    }
  }
}
