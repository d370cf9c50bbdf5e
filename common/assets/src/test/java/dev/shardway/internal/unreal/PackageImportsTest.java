package dev.shardway.internal.unreal;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.internal.fixtures.UnrealPackages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageImportsTest {
  private static final List<String> IMPORTS =
      List.of("/Game/Rock_2", "/Game/\u82f1\u96c4", "/Script/Engine");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "-6,482,0,false",
    "-6,504,0,false",
    "-7,516,0,false",
    "-7,522,0,false",
    "-7,522,0,true",
    "-7,0,0,true",
    "-8,522,1004,false",
    "-8,522,1008,false",
    "-9,522,1017,false"
  })
  void readsImportedPackagesButNotOtherNames(int legacy, int ue4, int ue5, boolean cooked)
      throws IOException {
    assertThat(read(UnrealPackages.of(legacy, ue4, ue5, cooked, IMPORTS)))
        .containsExactlyElementsOf(IMPORTS);
  }

  @Test
  void namesWhatItDoesNotSupport() {
    assertThatThrownBy(() -> read(UnrealPackages.of(-8, 0, 0, true, IMPORTS)))
        .hasMessageContaining("cooked UE5");
    assertThatThrownBy(() -> read(UnrealPackages.of(-9, 522, 1100, false, IMPORTS)))
        .hasMessageContaining("version is 1100");
    assertThatThrownBy(() -> read("plain text".getBytes(US_ASCII)))
        .hasMessageContaining("not a .uasset");
  }

  @Test
  void namesEveryTruncation() {
    byte[] whole = UnrealPackages.importing("/Game/A");
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(cut)).hasMessageContaining("truncated");
    }
  }

  private SortedSet<String> read(byte[] bytes) throws IOException {
    return PackageImports.read(Files.write(folder.resolve("A.uasset"), bytes));
  }
}
