package dev.shardway.internal.records;

import java.text.Normalizer;
import java.util.Locale;

/** Compares names as people do. */
public final class Names {
  private Names() {}

  /** Equal for names that differ only in letter case, Unicode form or the space around them. */
  public static String fold(String name) {
    String compatible = Normalizer.normalize(name, Normalizer.Form.NFKC);
    // Lower case first, since the capital sharp s is its own upper case, unlike the small one.
    String folded =
        compatible.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    return Normalizer.normalize(folded, Normalizer.Form.NFKC).strip();
  }
}
