package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
  @TempDir Path folder;

  @Override
  String uri() {
    return "sqlite:" + folder.resolve("a #1 100%/world.db");
  }

  @Override
  void setStoredFormat(Key key, int format) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:" + uri());
        Statement statement = connection.createStatement()) {
      assertThat(statement.executeUpdate("UPDATE documents SET format = " + format)).isEqualTo(1);
    }
  }

  @Test
  void aFileThatCannotServeIsNamedAndLeftAlone() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.db"), "not a database ".repeat(100));

    for (Path file : List.of(notes, notes.resolve("below.db"), folder)) {
      assertThatThrownBy(() -> Stores.open("sqlite:" + file))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining(file.toString());
    }
    assertThat(notes).hasContent("not a database ".repeat(100));
  }

  /** Opens each URI on its input, and prints a number drawn from it. */
  static final class Drawer {
    private Drawer() {}

    public static void main(String[] args) {
      for (String uri = IO.readln(); uri != null; uri = IO.readln()) {
        try (Store own = Stores.open(uri)) {
          IO.println(own.next("ids"));
        }
      }
    }
  }

  @Test
  void processesCreateOneFileTogether() throws IOException {
    String java = ProcessHandle.current().info().command().orElseThrow();
    List<Process> processes = new ArrayList<>();
    try {
      for (int i = 0; i < 3; i++) {
        processes.add(
            new ProcessBuilder(
                    java,
                    "-XX:TieredStopAtLevel=1",
                    "--enable-native-access=ALL-UNNAMED",
                    "-Dslf4j.internal.verbosity=ERROR",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Drawer.class.getName())
                .redirectErrorStream(true)
                .start());
      }
      for (int round = 0; round < 10; round++) {
        for (Process process : processes) {
          process.outputWriter().append("sqlite:" + folder.resolve(round + ".db") + "\n").flush();
        }
        List<String> drawn = new ArrayList<>();
        for (Process process : processes) {
          drawn.add(process.inputReader().readLine());
        }
        assertThat(drawn).containsExactlyInAnyOrder("1", "2", "3");
      }
    } finally {
      processes.forEach(Process::destroy);
    }
  }
}
