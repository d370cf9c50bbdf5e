package dev.shardway.internal.unreal;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Jazzer's targets. The name keeps them out of the build, as its agent takes seconds to start. */
class ParserFuzzer {
  @TempDir static Path folder;

  static List<byte[]> paks() throws IOException {
    return ParserFuzzTest.paks(folder);
  }

  static List<byte[]> packages() {
    return ParserFuzzTest.packages();
  }

  @MethodSource("paks")
  @FuzzTest(maxDuration = "1m")
  void pak(byte[] bytes) throws IOException {
    var _ = ParserFuzzTest.acceptsPak(folder, bytes);
  }

  @MethodSource("packages")
  @FuzzTest(maxDuration = "1m")
  void uasset(byte[] bytes) {
    var _ = ParserFuzzTest.acceptsPackage(bytes);
  }
}
