package dev.shardway.internal.nav;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Point;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeCacheTest {
  @TempDir Path folder;

  @Test
  void aSecondLoadReadsTheCacheAndFindsTheSameRoutes() throws IOException {
    NavMesh mesh = NavMesh.load("builtin:dungeon", cache());
    Pathfinder baked = mesh.newPathfinder();
    Scatter scatter = new Scatter(mesh);
    Path entry = Files.setLastModifiedTime(entries().getFirst(), FileTime.fromMillis(0));
    Pathfinder cached = NavMesh.load("builtin:dungeon", cache()).newPathfinder();

    assertThat(Files.getLastModifiedTime(entry).toMillis()).isZero();
    Random random = new Random(1);
    for (int i = 0; i < 50; i++) {
      Point from = scatter.next(random);
      Point to = scatter.next(random);
      assertThat(cached.find(from, to)).isEqualTo(baked.find(from, to));
    }
  }

  @Test
  void anEditedLevelIsBakedAgain() throws IOException {
    NavMesh.load(level(Samples.OBJ.replace("20", "30")), cache());
    Pathfinder edited = NavMesh.load(level(Samples.OBJ), cache()).newPathfinder();

    assertThat(edited.nearest(new Point(28, 0, 28))).isEmpty();
    assertThat(entries()).hasSize(2);
  }

  @Test
  void aDamagedEntryIsRebuilt() throws IOException {
    String level = level(Samples.OBJ);
    NavMesh.load(level, cache());
    Path entry = entries().getFirst();
    byte[] good = Files.readAllBytes(entry);
    byte[] flipped = good.clone();
    flipped[good.length / 2] ^= 1;

    for (byte[] bad : List.of(new byte[0], Arrays.copyOf(good, good.length / 2), flipped)) {
      Files.write(entry, bad);
      Samples.assertIsTheL(NavMesh.load(level, cache()));
      assertThat(entry).hasBinaryContent(good);
    }
  }

  @Test
  void aCacheThatCannotBeWrittenDoesNotStopTheLoad() throws IOException {
    Samples.assertIsTheL(NavMesh.load(level(Samples.OBJ), Files.createFile(cache())));
  }

  @Test
  void loadsThatStartTogetherLeaveOneEntry() throws Exception {
    String level = level(Samples.OBJ);
    Callable<NavMesh> load = () -> NavMesh.load(level, cache());
    try (var threads = Executors.newFixedThreadPool(6)) {
      for (var mesh : threads.invokeAll(Collections.nCopies(6, load))) {
        Samples.assertIsTheL(mesh.get());
      }
    }
    assertThat(entries()).hasSize(1);
  }

  private Path cache() {
    return folder.resolve("cache");
  }

  private String level(String text) throws IOException {
    return Files.writeString(folder.resolve("level.obj"), text).toString();
  }

  private List<Path> entries() throws IOException {
    try (var files = Files.list(cache())) {
      return files.toList();
    }
  }
}
