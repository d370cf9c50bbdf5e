package dev.shardway.internal.cluster;

import java.util.HexFormat;

/** Turns any text into a name that ZooKeeper accepts, and different texts into different names. */
final class NodeNames {
  private NodeNames() {}

  static String of(String text) {
    if (text.isEmpty()) {
      return "%";
    }
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 128 && (Character.isLetterOrDigit(c) || c == '-' || c == '_' || c == ':')) {
        name.append(c);
      } else {
        name.append('%').append(HexFormat.of().toHexDigits(c));
      }
    }
    return name.toString();
  }
}
