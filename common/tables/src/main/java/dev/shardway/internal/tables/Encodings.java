package dev.shardway.internal.tables;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_32BE;
import static java.nio.charset.StandardCharsets.UTF_32LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the encoding of a text file. No byte is ever replaced or dropped. */
final class Encodings {
  private static final String BOM = Character.toString(0xfeff);

  private Encodings() {}

  static String decode(byte[] bytes, Place file, Consumer<String> notes) {
    Optional<Charset> evident = marked(bytes).or(() -> unmarkedUtf16(bytes));
    String text =
        strictly(bytes, evident.orElse(UTF_8))
            .or(() -> evident.isPresent() ? Optional.empty() : legacy(bytes, file, notes))
            .orElseThrow(() -> undecodable(bytes, evident.orElse(UTF_8), file));
    if (text.indexOf(0) >= 0) {
      long line = text.substring(0, text.indexOf(0) + 1).lines().count();
      throw file.mistake("neither text nor an .xlsx workbook: line " + line + " holds a NUL byte");
    }
    // Old Windows tools end a text file with Ctrl-Z.
    int end = text.endsWith("\032") ? text.length() - 1 : text.length();
    return text.substring(text.startsWith(BOM) ? 1 : 0, end);
  }

  private static Optional<Charset> marked(byte[] bytes) {
    return List.of(UTF_32LE, UTF_32BE, UTF_8, UTF_16LE, UTF_16BE).stream()
        .filter(charset -> startsWith(bytes, BOM.getBytes(charset)))
        .findFirst();
  }

  static boolean startsWith(byte[] bytes, byte[] start) {
    return bytes.length >= start.length
        && Arrays.equals(bytes, 0, start.length, start, 0, start.length);
  }

  /** Separators and digits leave zeros on one side of UTF-16's pairs. */
  private static Optional<Charset> unmarkedUtf16(byte[] bytes) {
    int[] zeros = new int[2];
    for (int i = 0; i < bytes.length; i++) {
      zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    }
    if (Math.abs(zeros[0] - zeros[1]) <= bytes.length / 50) {
      return Optional.empty();
    }
    return Optional.of(zeros[1] > zeros[0] ? UTF_16LE : UTF_16BE);
  }

  private static Optional<String> legacy(byte[] bytes, Place file, Consumer<String> notes) {
    if (isDamagedUtf8(bytes)) {
      return Optional.empty();
    }
    boolean chinese = looksChinese(bytes);
    if (!chinese && !looksWestern(bytes)) {
      return Optional.empty();
    }
    notes.accept(file + ": not UTF-8, so read as " + (chinese ? "GBK" : "Windows-1252"));
    return strictly(bytes, Charset.forName(chinese ? "GB18030" : "windows-1252"));
  }

  private static boolean isDamagedUtf8(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    long bad = text.chars().filter(c -> c == 0xfffd).count();
    long good = text.chars().filter(c -> c > 0x7f).count() - bad;
    return good > 3 * bad;
  }

  /** Almost any bytes are valid GBK, so a third of the pairs must be everyday characters. */
  private static boolean looksChinese(byte[] bytes) {
    int pairs = 0;
    int everyday = 0;
    int i = 0;
    while (i < bytes.length - 1) {
      int lead = bytes[i++] & 0xff;
      if (lead >= 0x80) {
        int trail = bytes[i++] & 0xff;
        pairs++;
        everyday += lead >= 0xa1 && lead <= 0xd7 && trail >= 0xa1 ? 1 : 0;
      }
    }
    return everyday > 0 && everyday * 3 >= pairs;
  }

  /** Accented letters stand among plain ones; other scripts come in runs. */
  private static boolean looksWestern(byte[] bytes) {
    int runs = 0;
    int inRuns = 0;
    for (int i = 0; i < bytes.length; i++) {
      int value = bytes[i] & 0xff;
      // Shift JIS starts its kana with these, and Windows-1252 hardly uses them.
      if (value == 0x82 || value == 0x83) {
        return false;
      }
      if (value >= 0x80) {
        inRuns++;
        runs += i == 0 || bytes[i - 1] >= 0 ? 1 : 0;
      }
    }
    return inRuns <= runs * 3 / 2 + 1;
  }

  private static Optional<String> strictly(byte[] bytes, Charset charset) {
    try {
      return Optional.of(charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException _) {
      return Optional.empty();
    }
  }

  private static TableException undecodable(byte[] bytes, Charset charset, Place file) {
    long line =
        new String(bytes, charset)
            .chars()
            .takeWhile(c -> c != 0xfffd)
            .filter(c -> c == '\n')
            .count();
    return file.mistake(
        "line "
            + (line + 1)
            + " is not in UTF-8, UTF-16, GBK or Windows-1252; save the file as UTF-8");
  }
}
