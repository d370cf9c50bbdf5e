package dev.shardway.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The files under /play/ that are in the jars. */
public final class PlayFiles {
  private static final String WEBJARS = "/META-INF/resources/webjars/";
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "lib/protobuf.js", WEBJARS + "protobufjs/7.5.4/dist/light/protobuf.min.js",
          "lib/long.js", WEBJARS + "long/5.3.2/umd/index.js");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");
  private static final Pattern NAME = Pattern.compile("([a-z]+/)?[a-z-]+\\.[a-z]+");

  /** A file's media type and text. */
  public record File(String type, String text) {}

  private PlayFiles() {}

  /** By its path below /play/, such as {@code map/top-down.js}. */
  public static Optional<File> find(String path) {
    String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
    if (type == null || !NAME.matcher(path).matches()) {
      return Optional.empty();
    }
    try (InputStream in =
        PlayFiles.class.getResourceAsStream(LIBRARIES.getOrDefault(path, "play/" + path))) {
      return in == null
          ? Optional.empty()
          : Optional.of(new File(type, new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
