package dev.shardway.internal.unreal;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.SafePaths;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the files of a pak below a folder. */
public final class PakExtractor {
  private PakExtractor() {}

  /**
   * Nothing is written unless every name is safe and every file can be decoded, and a file appears
   * only once it is whole and verified.
   */
  public static void extract(PakReader pak, Path folder) throws IOException {
    for (PakEntry entry : pak.entries()) {
      SafePaths.resolve(folder, entry.path());
      pak.checkReadable(entry);
    }
    SafePaths.checkDistinct(pak.entries().stream().map(PakEntry::path).toList());
    Disk.createFolders(folder);
    for (PakEntry entry : pak.entries()) {
      Disk.replace(
          SafePaths.prepare(folder, entry.path()),
          file -> {
            try (OutputStream out = Files.newOutputStream(file, CREATE_NEW)) {
              pak.read(entry, out);
            }
          });
    }
  }
}
