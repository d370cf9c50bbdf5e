package dev.shardway.internal.nav;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.game.Point;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.recast4j.detour.io.MeshSetReader;
import org.recast4j.detour.io.MeshSetWriter;

class BakedFormatsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {32, 64})
  void readsDetourSetsOfBothReferenceSizes(int bits) throws IOException {
    Samples.assertIsTheL(Samples.load(folder, Samples.detourSet(bits)));
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void readsWhatRecast4jWrites(boolean bigEndian, boolean likeC) throws IOException {
    var mesh = new MeshSetReader().read(ByteBuffer.wrap(Samples.detourSet(64)), 6);
    var out = new ByteArrayOutputStream();
    new MeshSetWriter()
        .write(out, mesh, bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN, likeC);
    Samples.assertIsTheL(Samples.load(folder, out.toByteArray()));
  }

  @Test
  void readsTheWalkableNodesOfAnEtGraph() throws IOException {
    Samples.assertIsTheL(Samples.load(folder, Samples.astarGraph(Samples.astarTiles(false))));
  }

  @Test
  void refusesEveryTruncation() throws IOException {
    byte[] tiles = Samples.astarTiles(false);
    for (byte[] whole :
        List.of(Samples.detourSet(32), Samples.detourSet(64), Samples.astarGraph(tiles))) {
      for (int length = 4; length < whole.length; length++) {
        assertRefused(Arrays.copyOf(whole, length), "cut short");
      }
    }
    for (int length = 0; length < tiles.length; length += 4) {
      assertRefused(Samples.astarGraph(Arrays.copyOf(tiles, length)), "cut short");
    }
  }

  @Test
  void damageIsRefusedOrLeavesAMeshThatAnswers() throws IOException {
    Random random = new Random(1);
    int[] words = {0, -1, 1, 7, Integer.MAX_VALUE, Integer.MIN_VALUE, 0x7fc00000, 0x41200000};
    int refused = 0;
    for (int i = 0; i < 1500; i++) {
      byte[] bytes = i % 3 == 0 ? Samples.astarTiles(false) : Samples.detourSet(32 * (i % 3));
      ByteBuffer.wrap(bytes)
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(
              4 * random.nextInt(bytes.length / 4),
              random.nextBoolean() ? random.nextInt() : words[random.nextInt(words.length)]);
      try {
        NavMesh mesh = Samples.load(folder, i % 3 == 0 ? Samples.astarGraph(bytes) : bytes);
        Scatter scatter = new Scatter(mesh);
        Route route = mesh.newPathfinder().find(scatter.next(random), scatter.next(random));
        assertThat(route.points()).allMatch(Point::isFinite);
      } catch (NavException e) {
        assertThat(e).hasMessageContaining("map.dat").hasMessageNotContaining("null");
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 1400);
  }

  @Test
  void namesUnrealsLayoutsOfDetour() {
    byte[] usual = Samples.detourSet(64);
    ByteBuffer four = ByteBuffer.allocate(usual.length + 16).order(ByteOrder.LITTLE_ENDIAN);
    four.put(usual, 0, 156).put(new byte[16]).put(usual, 156, usual.length - 156);
    assertRefused(four.putInt(48, four.getInt(48) + 16).array(), "Unreal Engine's own layout");

    ByteBuffer five = ByteBuffer.allocate(600).order(ByteOrder.LITTLE_ENDIAN).put(usual, 0, 12);
    five.position(16)
        .asDoubleBuffer()
        .put(new double[] {144, 34, 35, 0.05, -988, 0, -988, 988, 988});
    five.position(88).putInt(64).putInt(1024).putLong(1L << 40).putLong(400).putShort((short) 7);
    assertRefused(five.array(), "Unreal Engine's own layout");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Kaydara FBX Binary                  | an FBX file
          glTF                                | a glTF file
          {"asset": {"version": "2.0"}}       | a glTF file
          TSET                                | a Detour tile cache
          VAND                                | a single Detour tile
          %YAML 1.1 %TAG !u! tag:unity3d.com, | a Unity scene or asset
          version https://git-lfs.example/v1  | a Git LFS pointer
          """)
  void namesAFileOfAnotherKind(String start, String kind) {
    assertRefused(start.getBytes(StandardCharsets.UTF_8), "it is " + kind);
  }

  @Test
  void refusesAZipBomb() throws IOException {
    assertRefused(Samples.astarGraph(new byte[65 << 20]), "unpacks to over 64 MiB");
  }

  @Test
  void saysWhyAZipIsNoUsableGraph() throws IOException {
    assertRefused(Samples.zip(Map.of("notes.txt", new byte[1])), "lacks meta.json");
    assertRefused(Samples.zip(Map.of("meta.json", new byte[1])), "names no RecastGraph");
    assertRefused(Samples.astarGraph(new byte[] {-1, -1, -1, -1}), "without its nodes");
    assertRefused(Samples.astarGraph(Samples.astarTiles(true)), "rotated");
  }

  private void assertRefused(byte[] content, String cause) {
    assertThatThrownBy(() -> Samples.load(folder, content))
        .isInstanceOf(NavException.class)
        .hasMessageContainingAll("map.dat", cause);
  }
}
