package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.fixtures.UnrealPackages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PakReaderTest {
  @TempDir Path folder;
  private final HandMadePak pak = new HandMadePak();

  @ParameterizedTest
  @CsvSource({
    "'',false,false",
    "'',true,false",
    "'',true,true",
    "Zlib,false,false",
    "Zlib,false,true",
    "Zlib,true,false",
    "Zlib,true,true"
  })
  void readsStoredCompressedAndEncryptedFiles(String method, boolean file, boolean index)
      throws IOException {
    pak.method = method;
    pak.encryptFile = file;
    pak.encryptIndex = index;
    extract(written(), HandMadePak.KEY);
    assertThat(folder.resolve("out/A/b.txt")).hasBinaryContent(pak.content);
  }

  @ParameterizedTest
  @CsvSource({"'',true,false", "Zlib,true,false", "'',false,true"})
  void namesAMissingOrWrongKeyAndWritesNothing(String method, boolean file, boolean index) {
    pak.method = method;
    pak.encryptFile = file;
    pak.encryptIndex = index;
    assertThatThrownBy(() -> extract(written())).hasMessageContainingAll("is encrypted", "--key");
    assertThatThrownBy(() -> extract(written(), "ab".repeat(32))).hasMessageContaining("wrong key");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void tellsAWrongKeyOnAPackageThatNeedsNoPadding() throws IOException {
    pak.path = "Hero.uasset";
    pak.content = Arrays.copyOf(UnrealPackages.importing("/Game/Mesh"), 512);
    pak.encryptFile = true;
    assertThatThrownBy(() -> extract(written(), "ab".repeat(32))).hasMessageContaining("wrong key");
    extract(written(), HandMadePak.KEY);
    assertThat(folder.resolve("out/Hero.uasset")).hasBinaryContent(pak.content);
  }

  @Test
  void findsTheFittingKeyInACryptoJsonSavedAsUtf16() throws IOException {
    pak.encryptFile = true;
    pak.content = new byte[1001];
    new Random(1).nextBytes(pak.content);
    String json =
        "\uFEFF{\"EncryptionKey\": {\"Key\": \"%s\"}, \"SecondaryEncryptionKeys\": [{\"Key\": \"%s\"}]}"
            .formatted(
                "A".repeat(43) + "=",
                Base64.getEncoder().encodeToString(HexFormat.of().parseHex(HandMadePak.KEY)));
    extract(written(), Files.writeString(folder.resolve("crypto.json"), json, UTF_16LE).toString());
    assertThat(folder.resolve("out/A/b.txt")).hasBinaryContent(pak.content);
  }

  @Test
  void doesNotEchoAMistypedKey() {
    assertThatThrownBy(() -> PakKey.load("secret"))
        .hasMessageContaining("32 bytes")
        .hasMessageNotContaining("secret");
  }

  @Test
  void namesOodleAndIoStore() throws IOException {
    pak.method = "Oodle";
    assertThatThrownBy(() -> extract(written())).hasMessageContaining("Oodle");
    Path toc =
        Files.writeString(folder.resolve("renamed.pak"), "-==--==--==--==-" + "\0".repeat(300));
    assertThatThrownBy(() -> extract(toc)).hasMessageContaining("IoStore");
  }

  @Test
  void namesEveryTruncation() throws IOException {
    byte[] whole = Files.readAllBytes(written());
    for (int length = 0; length < whole.length; length += 7) {
      Path cut = Files.write(folder.resolve("cut.pak"), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> extract(cut)).hasMessageContaining("truncated");
    }
  }

  @ParameterizedTest
  @CsvSource({"100,'A/b.txt'", "940,index"})
  void namesWhatIsCorruptAndKeepsTheFormerFile(int position, String part) throws IOException {
    extract(written());
    byte[] bytes = Files.readAllBytes(written());
    bytes[position] ^= 1;
    Path damaged = Files.write(folder.resolve("damaged.pak"), bytes);
    assertThatThrownBy(() -> extract(damaged)).hasMessageContainingAll(part, "corrupt", "SHA-1");
    assertThat(Disk.list(folder.resolve("out/A")))
        .singleElement()
        .satisfies(file -> assertThat(file).hasBinaryContent(pak.content));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../x", "a/../../x", "..\\x", "/x", "C:/x", "a//b", "a/.. /x", "a\nb", ""})
  void refusesPathsThatCouldLeaveTheTarget(String path) throws IOException {
    pak.path = path;
    assertThatThrownBy(() -> extract(written())).hasMessageContaining("unsafe path");
    assertThat(Disk.list(folder)).containsExactly(folder.resolve("in.pak"));
  }

  @Test
  void doesNotWriteThroughALinkInTheTarget() throws IOException {
    Path outside = Files.createDirectory(folder.resolve("outside"));
    Files.createSymbolicLink(Files.createDirectory(folder.resolve("out")).resolve("A"), outside);
    assertThatThrownBy(() -> extract(written())).hasMessageContaining("symbolic link");
    assertThat(outside).isEmptyDirectory();
  }

  @Test
  void checksCountsAndSizesBeforeTrustingThem() {
    pak.method = "Zlib";
    pak.statedSize = 10;
    assertThatThrownBy(() -> extract(written())).hasMessageContaining("more than its stated size");
    pak.statedSize = 1L << 50;
    assertThatThrownBy(() -> extract(written())).hasMessageContaining("less than its stated size");
    pak.statedCount = Integer.MAX_VALUE;
    assertThatThrownBy(() -> extract(written())).hasMessageContaining("does not fit");
  }

  private Path written() throws IOException {
    return pak.writeTo(folder.resolve("in.pak"));
  }

  private void extract(Path file, String... key) throws IOException {
    try (PakReader reader =
        PakReader.open(file, key.length == 0 ? List.of() : PakKey.load(key[0]))) {
      PakExtractor.extract(reader, folder.resolve("out"));
    }
  }
}
