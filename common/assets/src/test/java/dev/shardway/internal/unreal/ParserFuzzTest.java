package dev.shardway.internal.unreal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.fixtures.UnrealPackages;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever the bytes, a parser gives a result or a {@link FormatException}. The build runs seeded
 * mutations; {@link ParserFuzzer} searches on from the seeds.
 */
class ParserFuzzTest {
  @TempDir Path folder;

  static List<byte[]> paks(Path folder) throws IOException {
    Path text = Files.writeString(folder.resolve("text"), "ab".repeat(40_000));
    Path tiny = Files.writeString(folder.resolve("tiny"), "x");
    Path file = folder.resolve("seed.pak");
    List<byte[]> seeds = new ArrayList<>();
    for (PakVersion version : List.of(PakVersion.V3, PakVersion.V8A, PakVersion.V11)) {
      PakWriter.write(Map.of("a/b", text, "c", tiny), new PakOptions(version, true, "/"), file);
      seeds.add(Files.readAllBytes(file));
    }
    for (String method : List.of("", "Zlib")) {
      HandMadePak encrypted = new HandMadePak();
      encrypted.method = method;
      encrypted.encryptFile = true;
      seeds.add(Files.readAllBytes(encrypted.writeTo(file)));
    }
    return seeds;
  }

  static List<byte[]> packages() {
    return List.of(
        UnrealPackages.importing("/Game/A"),
        UnrealPackages.of(-9, 522, 1017, false, List.of("/Game/B_1")));
  }

  @Test
  void mutatedPaksAreReadOrRefused() throws IOException {
    Random random = new Random(1);
    Set<Boolean> outcomes = new HashSet<>();
    for (byte[] seed : paks(folder)) {
      for (int i = 0; i < 400; i++) {
        outcomes.add(acceptsPak(folder, mutate(seed, random)));
      }
    }
    assertThat(outcomes).hasSize(2);
  }

  @Test
  void mutatedPackagesAreReadOrRefused() {
    Random random = new Random(2);
    Set<Boolean> outcomes = new HashSet<>();
    for (byte[] seed : packages()) {
      for (int i = 0; i < 3000; i++) {
        outcomes.add(acceptsPackage(mutate(seed, random)));
      }
    }
    assertThat(outcomes).hasSize(2);
  }

  private static byte[] mutate(byte[] seed, Random random) {
    int[] extremes = {
      0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE, random.nextInt(), random.nextInt(500)
    };
    ByteBuffer bytes = ByteBuffer.wrap(seed.clone()).order(ByteOrder.LITTLE_ENDIAN);
    for (int left = random.nextInt(2); left >= 0; left--) {
      bytes.putInt(random.nextInt(seed.length - 3), extremes[random.nextInt(extremes.length)]);
    }
    return bytes.array();
  }

  /** Skips the index's hashes, which would turn nearly every mutation away before the parser. */
  static boolean acceptsPak(Path folder, byte[] bytes) throws IOException {
    Path file = folder.resolve("fuzzed.pak");
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      Disk.write(channel, 0, bytes);
      channel.truncate(bytes.length);
      try {
        PakReader.open(file, List.of()).close();
      } catch (FormatException _) {
        // Tried again below, without the hashes.
      }
      Footer footer = PakReader.findFooter(channel);
      if (footer == null || footer.index().offset() > bytes.length) {
        return false;
      }
      PakKey key = PakKey.load(HandMadePak.KEY).getFirst();
      IndexReader.Sections unverified =
          part ->
              Arrays.copyOfRange(
                  bytes,
                  (int) Math.min(part.offset(), bytes.length),
                  (int) Math.min(part.offset() + part.size(), bytes.length));
      for (PakEntry entry : IndexReader.read(footer, unverified).entries()) {
        StoredFile stored = new StoredFile(channel, footer, entry);
        stored.decode(entry.encrypted() ? key : null, OutputStream.nullOutputStream());
        stored.verify();
        if (entry.encrypted() && stored.test(key) == StoredFile.Verdict.WRONG) {
          return false;
        }
      }
      return true;
    } catch (FormatException _) {
      return false;
    }
  }

  static boolean acceptsPackage(byte[] bytes) {
    try {
      PackageImports.read(ByteBuffer.wrap(bytes));
      return true;
    } catch (FormatException _) {
      return false;
    }
  }
}
