package dev.shardway.internal.patch;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes from {@code start} up to {@code end}; empty if what was asked for is not there. */
record ByteRange(long start, long end) {
  private static final Pattern SINGLE = Pattern.compile("(?i)bytes= *([0-9]*)-([0-9]*) *");

  /** Null for a header that is to be ignored, as HTTP allows: malformed, or several ranges. */
  static @Nullable ByteRange parse(String header, long size) {
    Matcher range = SINGLE.matcher(header);
    if (!range.matches() || (range.group(1).isEmpty() && range.group(2).isEmpty())) {
      return null;
    }
    long last = range.group(2).isEmpty() ? Long.MAX_VALUE : number(range.group(2));
    if (range.group(1).isEmpty()) {
      return new ByteRange(Math.max(0, size - last), size);
    }
    long first = number(range.group(1));
    return last < first ? null : new ByteRange(Math.min(first, size), Math.min(last, size - 1) + 1);
  }

  long length() {
    return end - start;
  }

  private static long number(String digits) {
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException _) {
      return Long.MAX_VALUE;
    }
  }
}
