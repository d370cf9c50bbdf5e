package dev.shardway.internal.tables;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A place to look for tables. */
public abstract sealed class Source {
  /** With those that cannot be read, so that such a file is refused instead of overlooked. */
  private static final List<String> EXTENSIONS =
      List.of("xlsx", "xlsm", "csv", "tsv", "json", "txt", "xls", "xlsb", "ods");

  private Source() {}

  /** A folder, which must exist. A file's name is matched as headers are. */
  public static Source folder(Path folder) {
    return new Folder(folder);
  }

  /** Resources such as {@code prefix/monsters.csv}. Their names must match exactly. */
  public static Source classpath(String prefix, ClassLoader loader) {
    return new Classpath(prefix.replaceAll("^/+|/+$", ""), loader);
  }

  /** As {@link #classpath(String, ClassLoader)}, with the loader of Shardway itself. */
  public static Source classpath(String prefix) {
    return classpath(prefix, Source.class.getClassLoader());
  }

  void checkExists() {}

  abstract List<TableFile> candidates(String table);

  final Optional<TableFile> find(String table) {
    List<TableFile> files = candidates(table);
    if (files.size() > 1) {
      throw new TableException(
          "%s and %s both hold the table \"%s\"; remove one"
              .formatted(files.get(0).place(), files.get(1).place(), table));
    }
    return files.stream().findFirst();
  }

  private static final class Folder extends Source {
    private final Path folder;

    Folder(Path folder) {
      this.folder = folder;
    }

    @Override
    void checkExists() {
      if (!Files.isDirectory(folder)) {
        throw Place.of(toString()).mistake("no such folder of tables");
      }
    }

    @Override
    List<TableFile> candidates(String table) {
      try (Stream<Path> files = Files.list(folder)) {
        return files.filter(file -> holds(file, table)).sorted().map(TableFile::of).toList();
      } catch (IOException e) {
        throw Place.of(toString()).mistake(TableFile.describe(e), e);
      }
    }

    private static boolean holds(Path file, String table) {
      String name = String.valueOf(file.getFileName());
      int dot = name.lastIndexOf('.');
      return dot > 0
          && Words.key(name.substring(0, dot)).equals(Words.key(table))
          && EXTENSIONS.contains(name.substring(dot + 1).toLowerCase(Locale.ROOT));
    }

    @Override
    public String toString() {
      return folder.toString();
    }
  }

  private static final class Classpath extends Source {
    private final String prefix;
    private final ClassLoader loader;

    Classpath(String prefix, ClassLoader loader) {
      this.prefix = prefix.isEmpty() ? "" : prefix + "/";
      this.loader = loader;
    }

    @Override
    List<TableFile> candidates(String table) {
      List<TableFile> files = new ArrayList<>();
      for (String extension : EXTENSIONS) {
        String name = prefix + table + "." + extension;
        URL resource = loader.getResource(name);
        if (resource != null) {
          files.add(TableFile.of("classpath:" + name, resource));
        }
      }
      return files;
    }

    @Override
    public String toString() {
      return "classpath:" + prefix;
    }
  }
}
