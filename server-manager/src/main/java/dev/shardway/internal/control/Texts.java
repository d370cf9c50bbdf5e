package dev.shardway.internal.control;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Limits what an operator may type. */
final class Texts {
  private static final int MAX_LENGTH = 500;

  private Texts() {}

  static String checked(String what, String text) {
    if (text.length() > MAX_LENGTH
        || text.chars().anyMatch(Character::isISOControl)
        || !UTF_8.newEncoder().canEncode(text)) {
      throw new IllegalArgumentException(
          what + " has up to " + MAX_LENGTH + " characters, and no control character");
    }
    return text;
  }
}
