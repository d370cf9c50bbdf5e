package dev.shardway.internal.tables;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Compares and quotes what designers type. */
final class Words {
  static final String ID = "id";

  private static final Pattern FILLER = Pattern.compile("[\\s\\p{Z}\\p{Cf}_-]");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final int QUOTED_LENGTH = 60;

  private Words() {}

  /** The form in which "Max HP", "max_hp" and "maxHp" are equal. */
  static String key(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFKC);
    return FILLER.matcher(plain).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Also strips the no-break and zero-width spaces that pasted text brings along. */
  static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff;
  }

  static String quote(String text) {
    boolean cut = text.length() > QUOTED_LENGTH;
    return '"' + printable(cut ? text.substring(0, QUOTED_LENGTH) + "..." : text) + '"';
  }

  static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
  }

  /** Whether one added, lost, changed or swapped letter turns one key into the other. */
  static boolean oneSlipApart(String a, String b) {
    if (a.length() > b.length()) {
      return oneSlipApart(b, a);
    }
    int same = 0;
    while (same < a.length() && a.charAt(same) == b.charAt(same)) {
      same++;
    }
    if (a.length() < b.length()) {
      return a.substring(same).equals(b.substring(same + 1));
    }
    if (same == a.length()) {
      return false;
    }
    return a.substring(same + 1).equals(b.substring(same + 1))
        || (a.charAt(same) == b.charAt(same + 1)
            && a.charAt(same + 1) == b.charAt(same)
            && a.substring(same + 2).equals(b.substring(same + 2)));
  }
}
