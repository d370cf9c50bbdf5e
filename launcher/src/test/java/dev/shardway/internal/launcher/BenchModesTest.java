package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardway.client.BotScript;
import dev.shardway.client.Session;
import dev.shardway.sample.SampleGame;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the figures count. How good they are is for a benchmark to say. */
class BenchModesTest {
  @TempDir static Path folder;
  private static InProcessCluster cluster;

  private final StringWriter err = new StringWriter();

  @BeforeAll
  static void start() {
    cluster =
        new InProcessCluster(folder, "clients: {kcp: {enabled: true}}")
            .modules(new SampleGame())
            .start("realm-1", "gate-1", "map-1");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void steerComparesEachWatchersViewWithAllTheOthers() {
    JsonNode figures =
        benchUntil(
            run -> run.path("near_shown").asDouble() > 0 && run.path("kb_s_each").asDouble() > 0,
            "steer",
            "--count=20",
            "--side=4",
            "--level=1",
            "--warm-up=500ms");

    assertThat(figures.get("within_40m").asDouble()).isEqualTo(19);
    assertThat(figures.get("kcp_logins").asInt()).isZero();
  }

  @Test
  void pushTimesTheMovesThatComeOverKcp() {
    JsonNode figures =
        benchUntil(
            run -> run.path("operations").asInt() > 0,
            "push",
            "--count=2",
            "--clicks=20",
            "--kcp",
            "--warm-up=50ms");

    assertThat(figures.get("kcp_logins").asInt()).isEqualTo(2);
  }

  @Test
  void theManualsScriptTimesTheGamesOwnMessages() throws IOException {
    String manual = Files.readString(Path.of("../docs/client.md"));
    int start =
        manual.lastIndexOf("```java\n", manual.indexOf("class Chatter")) + "```java".length();
    Path source = folder.resolve("Chatter.java");
    Files.writeString(source, manual.substring(start, manual.indexOf("```", start)));
    String classPath = System.getProperty("java.class.path");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
        .isZero();

    JsonNode figures =
        bench("script", "Chatter", "--jar=" + folder, "-n=3", "--rate=2", "--warm-up=1ms");

    assertThat(figures.get("operations").asInt()).isPositive();
    assertThat(figures.get("delivered").asDouble()).as(err.toString()).isEqualTo(1);
    assertThat(figures.has("p99_ms")).isTrue();
  }

  /** For {@code bench script}. */
  public static final class Clumsy implements BotScript {
    private int number;

    @Override
    public void start(Session session, int bot) {
      number = bot;
    }

    @Override
    public CompletableFuture<?> act(Session session) {
      throw new IllegalStateException("bot " + number + " tripped");
    }
  }

  @Test
  void whatAScriptThrowsIsCountedAndNamed() throws IOException {
    JsonNode figures =
        bench("script", Clumsy.class.getName(), "--jar=.", "-n=1", "--rate=20", "--warm-up=1ms");

    assertThat(figures.get("errors").asInt()).isPositive();
    assertThat(figures.get("operations").asInt()).isZero();
    assertThat(err.toString()).containsOnlyOnce("bot 1 tripped");
  }

  /** These modes count what arrives within their one second, which a busy machine may sit out. */
  private JsonNode benchUntil(Predicate<JsonNode> wanted, String mode, String... options) {
    return Awaitility.await().pollInSameThread().until(() -> bench(mode, options), wanted);
  }

  private JsonNode bench(String mode, String... options) throws IOException {
    StringWriter out = new StringWriter();
    Stream<String> common = Stream.of("bench", mode, "--realm=" + cluster.realm(), "--duration=1s");
    int exitCode =
        Shardway.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Stream.concat(common, Stream.of(options)).toArray(String[]::new));
    assertThat(exitCode).as(err.toString()).isZero();
    return new ObjectMapper().readTree(out.toString());
  }
}
