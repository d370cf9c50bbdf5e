package dev.shardway.internal.launcher;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.starter.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({
    "25.0.1, 0, ran",
    "26-ea, 0, ran",
    "21.0.4, 1, which is Java 21",
    "1.8.0_402, 1, needs 25 or newer",
    "'', 1, which is no Java"
  })
  void usesTheJavaThatItIsGivenOrSaysWhyNot(
      String version, int exitCode, String output, @TempDir Path java) throws IOException {
    Path program = Files.createDirectory(java.resolve("bin")).resolve("java");
    Files.writeString(program, "#!/bin/sh\necho ran\n").toFile().setExecutable(true);
    Files.writeString(java.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
    var environment = Map.of("JAVA25_HOME", java.toString());

    Launch launch = Launch.of(home.resolve("bin/shardway").toString(), folder, environment, "-V");

    assertThat(launch.exitCode()).isEqualTo(exitCode);
    assertThat(launch.out() + launch.err()).contains(output);
  }

  /** As after an upgrade in place. Scripts read standard output, where the JVM would complain. */
  @Test
  void usesAClassArchiveUntilAJarChanges() throws IOException {
    String program = home.resolve("bin/shardway").toString();
    // An operator's options reach every command, by any of these.
    Map<String, String> jmx =
        Stream.of("SHARDWAY_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
            .collect(toMap(name -> name, name -> "-Dcom.sun.management.jmxremote"));
    Launch warmUp = Launch.of(program, folder, jmx, "warm-up");
    assertThat(warmUp.exitCode()).as(warmUp::err).isZero();
    var trace = Map.of("SHARDWAY_JAVA_OPTS", "-Xlog:class+load:stderr");
    String archived = Shardway.class.getName() + " source: shared objects file";

    Launch fresh = Launch.of(program, folder, trace, "--version");
    assertThat(fresh.exitCode()).isZero();
    assertThat(fresh.err()).contains(archived);

    try (var jars = Files.newDirectoryStream(home.resolve("lib"), "*shardway-server-map*")) {
      Files.setLastModifiedTime(jars.iterator().next(), FileTime.fromMillis(0));
    }
    Launch stale = Launch.of(program, folder, trace, "--version");
    assertThat(stale.exitCode()).isZero();
    assertThat(stale.err()).doesNotContain(archived);
    assertThat(stale.out()).isEqualTo("shardway " + VERSION + "\n").isEqualTo(fresh.out());
  }

  /** A thread of ours could crash that JVM, but only in a race that no test can make sure of. */
  @Test
  void writesTheClassArchiveInAJvmThatRunsNoneOfOurCode(@TempDir Path work) throws IOException {
    var logEveryJvm = Map.of("SHARDWAY_JAVA_OPTS", "-Xlog:cds,class+init:file=%p.log::filecount=0");

    Launch warmUp =
        Launch.of(home.resolve("bin/shardway").toString(), work, logEveryJvm, "warm-up");

    assertThat(warmUp.exitCode()).as(warmUp::err).isZero();
    List<Path> ours = logsWith("Initializing 'dev/shardway/internal/launcher/Shardway'", work);
    assertThat(ours).as("the command and its trial cluster").hasSize(2);
    assertThat(logsWith("Dumping shared data to file", work))
        .hasSize(1)
        .doesNotContainAnyElementsOf(ours);
  }

  @Test
  void theClassArchiveSuitsTheObjectLayoutThatWarmUpRanWith() {
    String program = home.resolve("bin/shardway").toString();
    String layout = "-XX:+UseZGC -XX:+UseCompactObjectHeaders";
    Launch warmUp = Launch.of(program, folder, Map.of("JAVA_TOOL_OPTIONS", layout), "warm-up");
    assertThat(warmUp.exitCode()).as(warmUp::err).isZero();

    var trace = Map.of("SHARDWAY_JAVA_OPTS", layout + " -Xlog:class+load:stderr");
    Launch start = Launch.of(program, folder, trace, "--version");

    assertThat(start.exitCode()).isZero();
    assertThat(start.err()).contains(Shardway.class.getName() + " source: shared objects file");
  }

  @Test
  void aFailedWarmUpSaysWhyAndLeavesNothingBehind(@TempDir Path work) throws IOException {
    // The JVM gives its reason on standard output.
    var refused = Map.of("SHARDWAY_JAVA_OPTS", "--upgrade-module-path=.");
    List<Path> before = Disk.walk(home.resolve("lib"));

    Launch warmUp = Launch.of(home.resolve("bin/shardway").toString(), work, refused, "warm-up");

    assertThat(warmUp.exitCode()).isEqualTo(1);
    assertThat(warmUp.err())
        .contains("writing the archive failed with exit code 1:", "--upgrade-module-path");
    assertThat(Disk.walk(home.resolve("lib"))).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void holdsTheCSharpPackageWithItsSamples() {
    assertThat(home.resolve("client-csharp/Shardway/package.json.meta")).isNotEmptyFile();
    assertThat(home.resolve("client-csharp/Shardway/Samples~/Capsules/Capsules.cs"))
        .isNotEmptyFile();
    assertThat(home.resolve("client-csharp/sample/Sample.csproj")).isNotEmptyFile();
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

  @Test
  void theManualHasNoDeadLinks(@TempDir Path other) throws IOException {
    assertThat(home.resolve("docs/tutorial.md")).isNotEmptyFile();
    assertThat(MarkdownLinks.deadIn(home)).isEmpty();

    Files.writeString(
        other.resolve("a.md"), "# A `b`, c\n[1](#a-b-c) [2](a.md#gone) ![3](gone.png) [4](..)");
    assertThat(MarkdownLinks.deadIn(other))
        .containsExactly("a.md: a.md#gone", "a.md: gone.png", "a.md: ..");
  }

  @Test
  void aGameGetsItsLibrariesAndMovesToAnotherBuilds() throws IOException {
    shardway("new", "game");
    Path repository = folder.resolve("game/sdk/repository/dev/shardway");
    String first = onlyVersionIn(repository);
    Map<String, String> publicClasses =
        Map.of(
            "api", "game/Unit",
            "testkit", "testkit/TestWorld",
            "client", "client/Session",
            "assets", "assets/package-info",
            "proto", "proto/ErrorCode");
    for (Map.Entry<String, String> each : publicClasses.entrySet()) {
      String stem = "shardway-%1$s/%2$s/shardway-%1$s-%2$s".formatted(each.getKey(), first);
      String type = "dev/shardway/" + each.getValue();
      assertThat(entriesOf(repository.resolve(stem + "-sources.jar"))).contains(type + ".java");
      assertThat(entriesOf(repository.resolve(stem + "-javadoc.jar")))
          .contains(type.replace("-info", "-summary") + ".html");
    }

    // Another build of the same version, as two snapshots are.
    Files.write(home.resolve("sdk/shardway-testkit.jar"), new byte[1], StandardOpenOption.APPEND);
    shardway("sdk", "game");

    String second = onlyVersionIn(repository);
    assertThat(second).isNotEqualTo(first);
    assertThat(folder.resolve("game/sdk/pom.xml")).content().contains(second);
  }

  private static void shardway(String... args) {
    Launch launch = Launch.of(home.resolve("bin/shardway").toString(), folder, Map.of(), args);
    assertThat(launch.exitCode()).as(launch::err).isZero();
  }

  private static List<Path> logsWith(String text, Path folder) throws IOException {
    return Disk.walk(folder).stream()
        .filter(file -> file.toString().endsWith(".log") && Launch.read(file).contains(text))
        .toList();
  }

  private static String onlyVersionIn(Path repository) throws IOException {
    List<String> versions =
        Disk.walk(repository).stream()
            .filter(file -> file.toString().endsWith(".pom"))
            .map(pom -> pom.getParent().getFileName().toString())
            .distinct()
            .toList();
    assertThat(versions).hasSize(1);
    return versions.getFirst();
  }

  private static List<String> entriesOf(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
