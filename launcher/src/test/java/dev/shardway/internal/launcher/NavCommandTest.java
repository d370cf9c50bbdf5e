package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NavCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  @Test
  void printsTheRouteAsJsonAlone() {
    assertThat(path("builtin:town", "-5,0,-2.5")).isZero();
    assertThat(out.toString().strip())
        .isEqualTo(
            "{\"status\": \"complete\", \"points\": [[-10.0, 0.0, -10.0], [-5.0, 0.0, -2.5]]}");
    assertThat(folder).isNotEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN,0,0", "0,nan,0", "inf,0,-inf", "1e99,0,0", "500,0,500"})
  void noRouteIsStillASuccess(String to) {
    assertThat(path("builtin:town", to)).isZero();
    assertThat(out.toString().strip()).isEqualTo("{\"status\": \"none\", \"points\": []}");
  }

  @Test
  void namesAMissingFile() {
    assertThat(path(folder.resolve("absent.obj").toString(), "0,0,0")).isEqualTo(1);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains("absent.obj: no such file").hasLineCount(1);
  }

  @Test
  void namesAMalformedPoint() {
    assertThat(path("builtin:town", "1,2")).isEqualTo(2);
    assertThat(path("builtin:town", "1,2,x")).isEqualTo(2);
    assertThat(err.toString()).contains("'1,2' is not three numbers", "'x' is not a number");
  }

  private int path(String source, String to) {
    return Shardway.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute("nav", "path", source, "--from=-10,0,-10", "--to=" + to, "--cache=" + folder);
  }
}
