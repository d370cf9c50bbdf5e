package dev.shardway.internal.unreal;

import dev.shardway.internal.files.Disk;
import dev.shardway.internal.files.FormatException;
import dev.shardway.internal.files.SafePaths;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds the files to pack. */
public final class SourceFiles {
  private SourceFiles() {}

  /** The accepted files below a folder, by their relative names. Symbolic links are followed. */
  public static SortedMap<String, Path> scan(Path folder, Predicate<String> accepted)
      throws IOException {
    if (!Files.readAttributes(folder, BasicFileAttributes.class).isDirectory()) {
      throw new NotDirectoryException(folder.toString());
    }
    SortedMap<String, Path> files = new TreeMap<>();
    for (Path file : Disk.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      String name = SafePaths.nameOf(folder, file);
      // A name that the locale cannot decode would otherwise be packed garbled.
      if (name.indexOf('\uFFFD') >= 0) {
        throw new FormatException(
            "the name of "
                + file
                + " is not valid in this system's encoding; set a UTF-8 locale such as"
                + " LC_ALL=C.UTF-8");
      }
      if (Files.isDirectory(file) || !accepted.test(name)) {
        continue;
      }
      if (!Files.isRegularFile(file)) {
        throw new FormatException(
            file + " is a broken link or a special file, and cannot be packed");
      }

      files.put(SafePaths.check(name), file);
    }
    return files;
  }
}
