package dev.shardway.internal.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns a file, however an editor saved it, into a YAML tree that knows its lines. */
final class YamlText {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_DEPTH = 16;
  private static final LoadSettings SETTINGS =
      LoadSettings.builder()
          .setSchema(new CoreSchema())
          .setMaxAliasesForCollections(1000)
          .setBufferSize(MAX_BYTES)
          .build();

  private YamlText() {}

  static String read(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw new ConfigException(file + ": no such file", e);
    } catch (AccessDeniedException e) {
      throw new ConfigException(file + ": permission denied", e);
    } catch (IOException e) {
      throw new ConfigException(file + ": cannot be read: " + e.getMessage(), e);
    }
    if (bytes.length > MAX_BYTES) {
      throw new ConfigException(file + ": a cluster file may have at most 1 MiB");
    }
    // Bytes of a legacy code page become U+FFFD: harmless in a comment, refused in a value.
    return new String(bytes, charset(bytes));
  }

  /** Tells the encoding by its byte order mark, or by the zeros around the first character. */
  private static Charset charset(byte[] bytes) {
    String start = HexFormat.of().formatHex(bytes, 0, Math.min(4, bytes.length));
    if (start.matches("0000....")) {
      return Charset.forName("UTF-32BE");
    } else if (start.matches("....0000")) {
      return Charset.forName("UTF-32LE");
    } else if (start.matches("feff.*|00.*")) {
      return Charset.forName("UTF-16BE");
    }
    return start.matches("fffe.*|..00.*") ? Charset.forName("UTF-16LE") : UTF_8;
  }

  static Setting parse(String source, String text) {
    String yaml =
        text.replace("\uFEFF", "").replaceAll("\r+\n|\r", "\n").replaceFirst("\\x1A\\z", "");
    try {
      checkDepth(source, yaml);
      Setting root = null;
      for (Node document : new Compose(SETTINGS).composeAllFromString(yaml)) {
        Setting next = new Setting(source, "", line(document.getStartMark()), document);
        if (next.isPresent()) {
          if (root != null) {
            throw next.mistake("expected one YAML document, but a second starts here");
          }
          root = next;
        }
      }
      if (root == null) {
        throw new ConfigException(source + ": the file holds no settings");
      }
      return root;
    } catch (MarkedYamlEngineException e) {
      throw new ConfigException(
          source + ":" + line(e.getProblemMark()) + ": not valid YAML: " + problem(e));
    } catch (ReaderException e) {
      long line =
          1 + yaml.chars().takeWhile(c -> c != e.getCodePoint()).filter(c -> c == '\n').count();
      throw new ConfigException(
          "%s:%d: not valid YAML: it holds the character U+%04X"
              .formatted(source, line, e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw new ConfigException(source + ": not valid YAML: " + e.getMessage());
    }
  }

  /** The library's own message quotes the file, where a secret may stand. */
  private static String problem(MarkedYamlEngineException e) {
    if (e.getProblem().startsWith("found undefined alias")) {
      return "found an undefined alias; put a value that starts with * in quotes";
    }
    int start = line(e.getContextMark());
    boolean elsewhere = e.getContextMark().isPresent() && start != line(e.getProblemMark());
    return e.getProblem() + (elsewhere ? " (" + e.getContext() + " from line " + start + ")" : "");
  }

  /** Events are read without recursion, unlike the tree. */
  private static void checkDepth(String source, String yaml) {
    int depth = 0;
    for (Event event : new Parse(SETTINGS).parseString(yaml)) {
      if (event instanceof CollectionEndEvent) {
        depth--;
      } else if (event instanceof CollectionStartEvent && ++depth > MAX_DEPTH) {
        throw new ConfigException(
            "%s:%d: nested more than %d levels deep"
                .formatted(source, line(event.getStartMark()), MAX_DEPTH));
      }
    }
  }

  static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }
}
