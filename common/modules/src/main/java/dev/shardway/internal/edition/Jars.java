package dev.shardway.internal.edition;

import com.google.protobuf.ByteString;
import dev.shardway.internal.proto.GameBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The entries of some jars, in memory, so that a rebuild cannot change them under running code. */
record Jars(SortedMap<String, ByteString> entries) {
  static final int MAX_BYTES = 256 << 20;

  private static final String SERVICES = "META-INF/services/";

  /** Of two entries with one name the first counts, but lists of services are joined. */
  static Jars read(List<Path> files) {
    SortedMap<String, ByteString> entries = new TreeMap<>();
    int room = MAX_BYTES;
    for (Path file : files) {
      try (ZipFile jar = new ZipFile(file.toFile())) {
        for (ZipEntry entry : jar.stream().filter(Jars::matters).toList()) {
          byte[] bytes = jar.getInputStream(entry).readNBytes(room + 1);
          room -= bytes.length;
          if (room < 0) {
            throw new IOException("a game's jars may unpack to " + (MAX_BYTES >> 20) + " MiB");
          }
          entries.merge(
              entry.getName(),
              ByteString.copyFrom(bytes),
              (first, next) ->
                  entry.getName().startsWith(SERVICES)
                      ? first.concat(ByteString.copyFromUtf8("\n")).concat(next)
                      : first);
        }
      } catch (IOException e) {
        String problem =
            Files.exists(file) ? "not a usable jar: " + e.getMessage() : "no such file";
        throw new IllegalArgumentException(file + ": " + problem, e);
      }
    }
    return new Jars(entries);
  }

  /** The classes that the jars name as implementations. */
  List<String> providersOf(Class<?> service) {
    return entries
        .getOrDefault(SERVICES + service.getName(), ByteString.EMPTY)
        .toStringUtf8()
        .lines()
        .map(line -> line.replaceAll("#.*|\\uFEFF", "").strip())
        .filter(line -> !line.isEmpty())
        .distinct()
        .toList();
  }

  String fingerprint() {
    return Bundles.versionOf(GameBundle.newBuilder().putAllLogic(entries).build());
  }

  /** What a build stamps on a jar would make equal code differ. */
  private static boolean matters(ZipEntry entry) {
    return !entry.isDirectory()
        && !entry.getName().equals("META-INF/MANIFEST.MF")
        && !entry.getName().startsWith("META-INF/maven/");
  }
}
