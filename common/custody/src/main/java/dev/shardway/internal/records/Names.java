package dev.shardway.internal.records;

import dev.shardway.internal.store.Key;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Compares names as people do. */
public final class Names {
  /** Format characters, and the letters and marks that Unicode says to draw as nothing. */
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\p{Cf}\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}\\x{180B}-\\x{180F}\\x{3164}"
              + "\\x{FE00}-\\x{FE0F}\\x{FFA0}\\x{E0100}-\\x{E01EF}]");

  /** No account's or character's name is near this long, and a longer one is slow to fold. */
  private static final int MAX_SOUGHT = 100;

  private Names() {}

  /** The key of a name that may be any text, or none if nobody can have that name. */
  public static Optional<Key> keyIfAny(String name, Function<String, Key> keyOf) {
    try {
      return name.length() > MAX_SOUGHT ? Optional.empty() : Optional.of(keyOf.apply(name));
    } catch (IllegalArgumentException _) {
      // Folding has made it too long for a key, or it is no Unicode.
      return Optional.empty();
    }
  }

  /** Equal for names that differ only in letter case, Unicode form, or what cannot be seen. */
  public static String fold(String name) {
    String compatible =
        Normalizer.normalize(INVISIBLE.matcher(name).replaceAll(""), Normalizer.Form.NFKC);
    // Lower case first, since the capital sharp s is its own upper case, unlike the small one.
    String folded =
        compatible.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    return Normalizer.normalize(folded, Normalizer.Form.NFKC).strip();
  }
}
