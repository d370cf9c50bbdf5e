package dev.shardway.internal.config;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds what a misspelt word was meant to be. */
final class Spelling {
  private Spelling() {}

  /** A suggestion if one of the choices is near, and otherwise all of them. */
  static String hint(String word, List<String> choices) {
    String typed = word.toLowerCase(Locale.ROOT);
    String nearest =
        Collections.min(choices, Comparator.comparingInt(choice -> distance(typed, choice)));
    return distance(typed, nearest) <= Math.max(2, nearest.length() / 3)
        ? "did you mean \"" + nearest + "\"?"
        : "expected one of " + String.join(", ", choices);
  }

  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < b.length(); j++) {
        int replaced = diagonal + (a.charAt(i) == b.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], diagonal));
      }
    }
    return row[b.length()];
  }
}
