package dev.shardway.internal.patch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.assets.AssetUpdater;
import dev.shardway.assets.UpdateProgress;
import dev.shardway.internal.files.Disk;
import dev.shardway.internal.release.Manifest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Kills a real updater process at each point where a careless one loses its way. */
class KilledUpdateTest {
  private static final int SIZE = 1 << 20;

  enum Point {
    MID_FILE(0.5),
    BETWEEN_FILES(1),
    BEFORE_THE_SWITCH(2);

    final long bytesKept;

    Point(double files) {
      bytesKept = (long) (files * SIZE);
    }

    boolean isReached(UpdateProgress progress) {
      boolean downloading = progress.stage() == UpdateProgress.Stage.DOWNLOADING;
      return switch (this) {
        case MID_FILE -> downloading && progress.doneBytes() >= bytesKept;
        case BETWEEN_FILES -> downloading && progress.doneFiles() == 1;
        case BEFORE_THE_SWITCH -> progress.stage() == UpdateProgress.Stage.SWITCHING;
      };
    }
  }

  /** Updates until the point, says so, and waits there to be killed. */
  static final class Victim {
    static void main(String[] args) throws InterruptedException {
      AssetUpdater.of(URI.create(args[0]), Path.of(args[1]))
          .connections(1)
          .onProgress(
              progress -> {
                if (Point.valueOf(args[2]).isReached(progress)) {
                  System.out.println("reached");
                  while (true) {
                    LockSupport.park();
                  }
                }
              })
          .update();
    }

    private Victim() {}
  }

  @ParameterizedTest
  @EnumSource
  void theOldSetStaysWholeAndTheNextRunResumes(Point point, @TempDir Path folder) throws Exception {
    Studio studio = new Studio(folder);
    try (PatchServer server = studio.serve()) {
      AssetUpdater updater = AssetUpdater.of(Studio.uri(server), studio.client);
      Manifest first = publish(studio, 1);
      updater.update();
      Manifest second = publish(studio, 2);

      Process victim =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Victim.class.getName(),
                  Studio.uri(server).toString(),
                  studio.client.toString(),
                  point.name())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try {
        assertThat(victim.inputReader().readLine()).isEqualTo("reached");
        assertThat(updater.update().message()).contains("another update is running");
      } finally {
        victim.destroyForcibly().waitFor();
      }
      studio.assertInstalled(first);

      assertThat(updater.update().downloadedBytes())
          .isLessThan(2 * SIZE - point.bytesKept + 10_000);
      studio.assertInstalled(second);
      assertThat(Disk.walk(studio.client))
          .filteredOn(file -> file.toFile().length() > 100_000)
          .hasSize(2);
    }
  }

  private static Manifest publish(Studio studio, int seed) throws IOException {
    studio.write("A/a.bin", Studio.noise(SIZE, seed));
    studio.write("B/b.bin", Studio.noise(SIZE, -seed));
    return studio.publish();
  }
}
