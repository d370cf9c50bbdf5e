package dev.shardway.internal.nav;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.shardway.game.Point;
import dev.shardway.internal.nav.Route.Status;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LevelTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAnObjAsToolsSaveIt(String charset) throws IOException {
    String text =
        """
        \uFEFFv 0 0 10 1.0 0.5 0.5
        # exported from C:\\关卡\\
        mtllib C:\\materials\\
        v\t1e1  -0.0 10,0 # a comment
        v 10 0 \\
          20

        v 20 0 20
          v 20 0 0
        v +0 0 .0
        vt 0 0
        vn 0 1 0
        g floor
        s off
        l 1 2
        f -6/1/1 2//1 3/1 \\
          -3 5 -1\
        """;
    byte[] content = text.replace("\n", "\r\n").getBytes(Charset.forName(charset));
    Samples.assertIsTheL(Samples.load(folder, content));
  }

  @Test
  void aConcaveFaceKeepsItsNotchFromWhicheverCornerItStarts() {
    List<Integer> corners = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6));
    for (int i = 0; i < corners.size(); i++) {
      Collections.rotate(corners, 1);
      String text = Samples.OBJ.replace("1 2 3 4 5 6", corners.toString().replaceAll("\\D", " "));
      List<Triangle> level = ObjReader.read(text.getBytes(UTF_8), LevelOptions.DEFAULT);
      assertThat(level.stream().mapToDouble(t -> Math.abs(t.planArea())).sum()).isEqualTo(300);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                                           | it is empty
          <html>                                       | is not a Wavefront .obj, a Detour
          v 0 0 0                                      | no faces
          v 0 0 0;v 1 2                                | line 2: a vertex needs three
          v 0 zero 0                                   | line 1: 'zero' is not a number
          v 0 NaN 0                                    | line 1: 'NaN' is not within
          v 1e30 0 0                                   | line 1: '1e30' is not within
          v 0 0 0;f 1 1                                | line 2: a face needs three
          v 0 0 0;f 1 1 2                              | line 2: a face uses vertex 2
          v 0 0 0;f 1 1 0                              | line 2: a face uses vertex 0
          v 0 0 0;f 1 1 -2                             | line 2: a face uses vertex -2
          v 0 0 0;f 1 1 99999999999                    | not the number of a vertex
          v 0 0 0;v 0 0 9000;v 9000 0 0;f 1 2 3        | spans 9000 m
          v 0 0 0;v 0 0 20;v 20 0 0;f 3 2 1            | floors that face up
          v 0 0 0;v 0 20 0;v 20 0 0;f 1 2 3            | Y up
          """)
  void namesWhatIsWrongWithALevel(String lines, String cause) {
    assertRefused(lines.replace(';', '\n'), cause);
  }

  @Test
  void refusesALevelThatIsCutWithinALine() {
    String whole = Samples.OBJ + "v 1 0 1\n".repeat(120) + "f 100 101 126\n";
    for (int cut = 2; cut <= 3; cut++) {
      assertRefused(whole.substring(0, whole.length() - cut), "cut short");
    }
    assertRefused(Samples.OBJ + "v 1 0 1", "cut short");
    assertRefused(Samples.OBJ + "v 1 0 1\nvt 0.0", "cut short");
  }

  @Test
  void spareVerticesOrAMissingLineEndAloneAreNoCut() throws IOException {
    String spare = Samples.OBJ + "v 1 0 1\n".repeat(120);
    for (String text :
        List.of(spare, spare + "l 7 126", Samples.OBJ.replace("f", "v 1 0 1\nf").strip())) {
      Samples.assertIsTheL(Samples.load(folder, text.getBytes(UTF_8)));
    }
  }

  @Test
  void refusesAbsurdAmountsOfWork() {
    String vertices = "v 0 0 0\nv 0 0 4000\nv 4000 0 0\n";
    assertRefused(vertices + "f 1 2 3\n".repeat(100), "cells in all");
    assertRefused(vertices + "f" + " 1".repeat(5000), "corners to a face");
    assertRefused(vertices + ("f" + " 1".repeat(4000) + "\n").repeat(20), "export it triangulated");
  }

  @Test
  void namesASourceThatCannotBeRead() throws IOException {
    Path huge = folder.resolve("huge.obj");
    try (var file = new RandomAccessFile(huge.toFile(), "rw")) {
      file.setLength(129 << 20);
    }
    Map.of(
            huge.toString(),
            "larger than 128 MiB",
            folder.resolve("absent.obj").toString(),
            "no such file",
            folder.toString(),
            "not a file",
            "builtin:moon",
            "town, dungeon and field")
        .forEach(
            (source, cause) ->
                assertThatThrownBy(() -> NavMesh.load(source, null))
                    .isInstanceOf(NavException.class)
                    .hasMessageContainingAll(source, cause));
  }

  @Test
  void routesFollowAHillAndAClickUnderItLandsOnTop() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int x = -24; x < 24; x += 2) {
      for (int z = -24; z < 24; z += 2) {
        for (int[] p : new int[][] {{x, z}, {x, z + 2}, {x + 2, z + 2}, {x + 2, z}}) {
          text.append("v %s %s %s\n".formatted(p[0], hill(p[0], p[1]), p[1]));
        }
        text.append("f -4 -3 -2 -1\n");
      }
    }
    NavMesh mesh = Samples.load(folder, text.toString().getBytes(UTF_8));
    Pathfinder finder = mesh.newPathfinder();
    Scatter scatter = new Scatter(mesh);
    Random random = new Random(1);
    for (int i = 0; i < 100; i++) {
      Point click = new Point(random.nextFloat(-20, 20), 0, random.nextFloat(-20, 20));
      Route route = finder.find(scatter.next(random), click);
      assertThat(route.status()).isEqualTo(Status.COMPLETE);
      assertThat(Plan.distance(route.points().getLast(), click)).isZero();
      assertThat(Walks.footprints(route))
          .allSatisfy(p -> assertThat(p.y()).isCloseTo(hill(p.x(), p.z()), within(0.5f)));
    }
  }

  private static float hill(float x, float z) {
    return 8 * (float) Math.exp(-(x * x + z * z) / 200);
  }

  private void assertRefused(String text, String cause) {
    assertThatThrownBy(() -> Samples.load(folder, text.getBytes(UTF_8)))
        .isInstanceOf(NavException.class)
        .hasMessageContainingAll("map.dat", cause);
  }
}
