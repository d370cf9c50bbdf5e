package dev.shardway.internal.launcher;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A time as people type it: 500ms, 30s, 5m, 1h, 7d, or a number of seconds. */
final class TimeText implements ITypeConverter<Duration> {
  private static final Pattern FORM = Pattern.compile("([0-9]{1,6}(?:\\.[0-9]+)?) ?(ms|s|m|h|d|)");

  @Override
  public Duration convert(String text) {
    Matcher parts = FORM.matcher(text.strip());
    long millis = parts.matches() ? millis(Double.parseDouble(parts.group(1)), parts.group(2)) : 0;
    if (millis == 0) {
      throw new TypeConversionException("'" + text + "' is not a time above 0, such as 30s or 5m");
    }
    return Duration.ofMillis(millis);
  }

  private static long millis(double number, String unit) {
    int each =
        switch (unit) {
          case "ms" -> 1;
          case "m" -> 60_000;
          case "h" -> 3_600_000;
          case "d" -> 86_400_000;
          default -> 1000;
        };
    return Math.round(number * each);
  }
}
