package dev.shardway.internal.unreal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PakWriterTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"3,44", "4,44", "5,44", "6,44", "7,44", "8a,172", "8,204", "9,205", "11,204"})
  void whatIsPackedIsExtracted(String version, int magicDistance) throws IOException {
    Random random = new Random(magicDistance);
    Map<String, Path> files = new HashMap<>();
    for (int size : new int[] {0, 1, 2048, 65_535, 65_536, 65_537, 200_000}) {
      byte[] bytes = new byte[size];
      random.nextBytes(bytes);
      files.put("noise " + size, Files.write(folder.resolve("noise" + size), bytes));
      Arrays.fill(bytes, size / 8, size, (byte) 7);
      files.put(
          "Maps/\u82f1\u96c4/" + size + ".bin", Files.write(folder.resolve("plain" + size), bytes));
    }
    long[] sizes = new long[2];
    for (boolean compress : new boolean[] {false, true}) {
      Path file = folder.resolve(compress + ".pak");
      PakWriter.write(
          files, new PakOptions(PakVersion.forWriting(version), compress, "..\\Game"), file);
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
      sizes[compress ? 1 : 0] = bytes.limit();
      assertThat(bytes.getInt(bytes.limit() - magicDistance)).isEqualTo(0x5A6F12E1);
      assertThat(bytes.getInt(bytes.limit() - magicDistance + 4))
          .isEqualTo(Integer.parseInt(version.replace("a", "")));
      try (PakReader pak = PakReader.open(file, List.of())) {
        assertThat(pak.mountPoint()).isEqualTo("../Game/");
        assertThat(pak.entries())
            .hasSameSizeAs(files.keySet())
            .allMatch(entry -> entry.storedSize() <= entry.size());
        for (PakEntry entry : pak.entries()) {
          ByteArrayOutputStream content = new ByteArrayOutputStream();
          pak.read(entry, content);
          assertThat(files.get(entry.path())).hasBinaryContent(content.toByteArray());
        }
      }
    }
    assertThat(sizes[1]).isLessThan(sizes[0] - 300_000);
  }

  @Test
  void matchesALayoutMadeByHand() throws IOException {
    HandMadePak expected = new HandMadePak();
    Path source = Files.write(folder.resolve("source"), expected.content);
    PakWriter.write(
        Map.of(expected.path, source),
        new PakOptions(PakVersion.V9, false, "../"),
        folder.resolve("a.pak"));
    assertThat(folder.resolve("a.pak"))
        .hasSameBinaryContentAs(expected.writeTo(folder.resolve("b.pak")));
  }

  @Test
  void hashesPathsAsUnrealPakDoes() {
    assertThat(IndexWriter.pathHash("Test.TXT", 0x205C5A7D)).isEqualTo(0x505F79362BA172EAL);
  }

  @Test
  void bytesDependOnNeitherTimesNorOrder() throws IOException {
    Path one = Files.writeString(folder.resolve("one"), "1".repeat(300_000));
    Path two = Files.writeString(folder.resolve("two"), "2".repeat(300_000));
    TreeMap<String, Path> files = new TreeMap<>(Map.of("a", one, "b", two));
    PakOptions options = new PakOptions(PakVersion.V11, true, "/");
    PakWriter.write(files, options, folder.resolve("a.pak"));
    Files.setLastModifiedTime(one, FileTime.fromMillis(0));
    PakWriter.write(files.descendingMap(), options, folder.resolve("b.pak"));
    assertThat(folder.resolve("a.pak")).hasSameBinaryContentAs(folder.resolve("b.pak"));
  }

  @Test
  void refusesNamesThatDifferOnlyInCaseAndKeepsTheFormerPak() throws IOException {
    Path file = Files.writeString(folder.resolve("a.pak"), "former");
    assertThatThrownBy(
            () -> PakWriter.write(Map.of("Hero", file, "hero", file), PakOptions.DEFAULT, file))
        .hasMessageContaining("clash");
    assertThat(file).hasContent("former");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "10", "12", "x"})
  void refusesVersionsThatItCannotWrite(String version) {
    assertThatThrownBy(() -> PakVersion.forWriting(version)).hasMessageContaining("3 to 9 or 11");
  }
}
