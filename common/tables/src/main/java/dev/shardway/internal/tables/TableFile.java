package dev.shardway.internal.tables;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One table's file. Its format is told by its content. */
record TableFile(String name, @Nullable Path path, Content content) {
  private static final byte[] ZIP = {'P', 'K', 3, 4};
  private static final byte[] COMPOUND_FILE = {(byte) 0xd0, (byte) 0xcf, 0x11, (byte) 0xe0};

  interface Content {
    InputStream open() throws IOException;
  }

  static TableFile of(Path file) {
    return new TableFile(file.toString(), file, () -> Files.newInputStream(file));
  }

  static TableFile of(String name, URL resource) {
    return new TableFile(
        name,
        null,
        () -> {
          URLConnection connection = resource.openConnection();
          // A cached jar stays open, and goes on serving its old content after it is replaced.
          connection.setUseCaches(false);
          return connection.getInputStream();
        });
  }

  Place place() {
    return Place.of(name);
  }

  List<Sheet> read(Consumer<String> notes) {
    byte[] bytes = bytes();
    if (Encodings.startsWith(bytes, ZIP)) {
      return Sheets.of(place(), workbook(bytes), notes);
    }
    if (Encodings.startsWith(bytes, COMPOUND_FILE)) {
      throw place().mistake("this is an .xls workbook, or has a password; save it as plain .xlsx");
    }
    String text = Encodings.decode(bytes, place(), notes);
    if (Words.strip(text).isEmpty()) {
      throw place().mistake("the file is empty");
    }
    if (text.startsWith("version https://git-lfs")) {
      throw place().mistake("this is a Git LFS pointer; run \"git lfs pull\"");
    }
    if (name.toLowerCase(Locale.ROOT).matches(".*\\.xls[xm]") || text.startsWith("<?xml")) {
      throw place().mistake("this is not an .xlsx workbook; save it as .xlsx or CSV");
    }
    if (name.toLowerCase(Locale.ROOT).endsWith(".json") || JsonTable.recognises(text)) {
      return List.of(JsonTable.read(name, text));
    }
    return Sheets.of(place(), List.of(Csv.read(name, text)), notes);
  }

  /** The JDK reads a zip's directory only from a file. */
  private List<Grid> workbook(byte[] bytes) {
    if (path != null && Files.isRegularFile(path)) {
      return Workbook.read(place(), path);
    }
    try {
      Path copy = Files.createTempFile("shardway-table", ".xlsx");
      try {
        return Workbook.read(place(), Files.write(copy, bytes));
      } finally {
        Files.delete(copy);
      }
    } catch (IOException e) {
      throw place().mistake("cannot be copied to the temporary folder: " + e.getMessage(), e);
    }
  }

  byte[] bytes() {
    try (InputStream in = content.open()) {
      byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
      if (bytes.length > Limits.FILE_BYTES) {
        throw place().mistake("larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB");
      }
      return bytes;
    } catch (IOException e) {
      throw place().mistake(describe(e), e);
    }
  }

  static String describe(IOException e) {
    return switch (e) {
      case NoSuchFileException _ -> "no such file";
      case AccessDeniedException _ -> "permission denied";
      default -> "cannot be read: " + e.getMessage();
    };
  }
}
