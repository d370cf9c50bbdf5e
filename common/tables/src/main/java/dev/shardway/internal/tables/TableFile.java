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

/** One table's file. Its format is told by its content. */
record TableFile(String name, Content content) {
  interface Content {
    InputStream open() throws IOException;
  }

  static TableFile of(Path file) {
    return new TableFile(file.toString(), () -> Files.newInputStream(file));
  }

  static TableFile of(String name, URL resource) {
    return new TableFile(
        name,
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
    String text = Encodings.decode(bytes, place(), notes);
    if (Words.strip(text).isEmpty()) {
      throw place().mistake("the file is empty");
    }
    if (name.toLowerCase(Locale.ROOT).endsWith(".json") || JsonTable.recognises(text)) {
      return List.of(JsonTable.read(name, text));
    }
    return Sheets.of(place(), List.of(Csv.read(name, text)), notes);
  }

  private byte[] bytes() {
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
