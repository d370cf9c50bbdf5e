package dev.shardway.internal.config;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** One place in the file, filled in or not, that reads its value or says what is wrong with it. */
record Setting(String source, String path, int line, @Nullable Node node) {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w-]{0,63}");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d{1,18}(\\.\\d{0,30})?|\\.\\d{1,30})([eE][+-]?\\d{1,2})?");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d{1,18}");
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ ]]");
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?) *([a-z]+)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Map<String, Long> BYTES =
      Map.of("b", 1L, "kib", 1L << 10, "mib", 1L << 20, "gib", 1L << 30);

  boolean isPresent() {
    return node != null && !node.getTag().equals(Tag.NULL);
  }

  boolean isSection() {
    return node instanceof MappingNode;
  }

  ConfigException mistake(String problem) {
    return new ConfigException(
        source + ":" + line + ": " + (path.isEmpty() ? "" : path + ": ") + problem);
  }

  ConfigException expected(String what) {
    String found =
        switch (node) {
          case null -> "nothing";
          case ScalarNode scalar ->
              isPresent() ? "\"" + shown(scalar.getValue()) + "\"" : "nothing";
          case SequenceNode list -> "a list of " + list.getValue().size();
          default -> "a section";
        };
    return mistake("expected " + what + ", but found " + found);
  }

  private static String shown(String text) {
    // A value under the wrong key may be an address with a password.
    String safe = text.replaceFirst("(?s)^(\\w[\\w+]*://)?.*@", "$1(hidden)@");
    String start = safe.length() > 60 ? safe.substring(0, 60) + "..." : safe;
    return INVISIBLE
        .matcher(start)
        .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
  }

  /** Checks that this is a section with no other keys than these. */
  Setting withKeys(String... keys) {
    List<String> known = List.of(keys);
    entries()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                throw value.mistake(
                    "unknown key; "
                        + (key.contains(":")
                            ? "expected a space after the key's colon"
                            : Spelling.hint(key, known)));
              }
            });
    return this;
  }

  Setting get(String key) {
    return entries().getOrDefault(key, child(key, line, null));
  }

  Map<String, Setting> entries() {
    Map<String, Setting> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode mapping) {
      for (NodeTuple tuple : mapping.getValue()) {
        int at = YamlText.line(tuple.getKeyNode().getStartMark());
        String key = new Setting(source, path, at, tuple.getKeyNode()).text();
        Setting value = child(key, at, tuple.getValueNode());
        Setting first = entries.put(key, value);
        if (first != null) {
          throw value.mistake("duplicate key; it is also on line " + first.line());
        }
      }
    } else if (isPresent()) {
      // The value is not shown: "store: mongodb://user:password@host" ends up here.
      throw mistake("expected a section of \"key: value\" lines, with a space after each colon");
    }
    return entries;
  }

  private Setting child(String key, int at, @Nullable Node value) {
    // Without a space after the colon, the value is part of the key, and it may be a secret.
    String name = shown(key.split(":", 2)[0]);
    return new Setting(source, (path.isEmpty() ? "" : path + ".") + name, at, value);
  }

  List<Setting> items() {
    List<Setting> items = new ArrayList<>();
    if (node instanceof SequenceNode list) {
      for (Node item : list.getValue()) {
        items.add(
            new Setting(
                source, path + "[" + items.size() + "]", YamlText.line(item.getStartMark()), item));
      }
    } else if (isPresent()) {
      throw expected("a list");
    }
    return items;
  }

  /** Only a missing key takes the default: a key without a value is a mistake. */
  <T> T or(T fallback, Function<Setting, T> reader) {
    return node == null ? fallback : reader.apply(this);
  }

  String text() {
    return text("a value");
  }

  String text(String what) {
    // The parser itself gives ENV_TAG to a value that looks like ${NAME}.
    if (node != null
        && !node.getTag().getValue().startsWith(Tag.PREFIX)
        && !node.getTag().equals(Tag.ENV_TAG)) {
      throw mistake(
          "tags such as !env are not supported; put a value that starts with ! in quotes");
    }
    if (!(node instanceof ScalarNode scalar) || !isPresent() || scalar.getValue().isBlank()) {
      throw expected(what);
    }
    if (scalar.getValue().contains("\uFFFD")) {
      throw mistake("holds bytes that are not UTF-8; save the file as UTF-8");
    }
    return scalar.getValue().strip();
  }

  /** As {@link #text()}, but takes {@code ""}. A key with no value at all is still a mistake. */
  String textOrEmpty() {
    return node instanceof ScalarNode scalar
            && scalar.getTag().equals(Tag.STR)
            && scalar.getValue().isBlank()
        ? ""
        : text();
  }

  private String matching(Pattern pattern, String what) {
    String text = text(what);
    if (!pattern.matcher(text).matches()) {
      throw expected(what);
    }
    return text;
  }

  String name() {
    return matching(NAME, "a name of up to 64 letters, digits, - and _");
  }

  String oneOf(List<String> choices) {
    String what = "one of " + String.join(", ", choices);
    String choice = text(what).toLowerCase(Locale.ROOT);
    if (!choices.contains(choice)) {
      throw expected(what);
    }
    return choice;
  }

  boolean flag() {
    return switch (text("true or false").toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false");
    };
  }

  int integer(int min, int max) {
    // Not even 1.000, which is a thousand to much of the world.
    return (int) number(WHOLE_NUMBER, min, max, "a whole number from " + min + " to " + max);
  }

  long wholeNumber() {
    return Long.parseLong(matching(WHOLE_NUMBER, "a whole number of up to 18 digits"));
  }

  double number() {
    return Double.parseDouble(matching(NUMBER, "a number"));
  }

  float number(int min, int max) {
    return (float) number(NUMBER, min, max, "a number from " + min + " to " + max);
  }

  private double number(Pattern form, int min, int max, String what) {
    double value = Double.parseDouble(matching(form, what));
    if (value < min || value > max) {
      throw expected(what);
    }
    return value;
  }

  Duration duration(String min, String max) {
    return Duration.ofMillis(quantity(MILLIS, min, max, "a time with its unit (ms, s, m, h, d)"));
  }

  long bytes(String min, String max) {
    return quantity(BYTES, min, max, "a size with its unit (B, KiB, MiB, GiB)");
  }

  private long quantity(Map<String, Long> units, String min, String max, String kind) {
    String what = kind + " from " + min + " to " + max;
    long value = amount(text(what), units);
    if (value < amount(min, units) || value > amount(max, units)) {
      throw expected(what);
    }
    return value;
  }

  /** Returns -1 unless the text is a number and one of the units. */
  private static long amount(String text, Map<String, Long> units) {
    Matcher parts = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
    Long unit = parts.matches() ? units.get(parts.group(2)) : null;
    return unit == null ? -1 : Math.round(Double.parseDouble(parts.group(1)) * unit);
  }

  Address address() {
    return address("");
  }

  /** An address whose port may be left out. */
  Address address(int defaultPort) {
    return address(text().matches(".*:\\d+") ? "" : ":" + defaultPort);
  }

  private Address address(String suffix) {
    String what = "host:port, such as 127.0.0.1:10002, with a port up to 65535";
    try {
      return Address.parse(text(what) + suffix);
    } catch (IllegalArgumentException _) {
      throw expected(what);
    }
  }

  Subnet subnet() {
    String what = "an IP address or a subnet, such as 10.0.0.5 or 10.0.1.0/24, but not /0";
    try {
      return Subnet.parse(text(what));
    } catch (IllegalArgumentException _) {
      throw expected(what);
    }
  }

  Path file(Path baseFolder, String name) {
    if (name.startsWith("~/")) {
      throw mistake("~ is not expanded; write the folder's path");
    }
    try {
      return baseFolder.resolve(name).toAbsolutePath().normalize();
    } catch (InvalidPathException _) {
      throw expected("a file's path");
    }
  }
}
