package dev.shardway.internal.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Splits a cell into the items of a list. */
final class Lists {
  /** The first of these that a cell holds outside quotes separates its items. */
  private static final String SEPARATORS = "|;；,，、\n";

  private static final Pattern BRACKETED = Pattern.compile("(?s)\\[[^\\[]*]|\\{[^{]*}");

  private Lists() {}

  static List<Cell> items(Cell cell, boolean numbers) {
    return switch (cell.kind()) {
      case LIST -> cell.items();
      case TEXT -> split(cell, numbers);
      case GROUPED_NUMBER, DATE ->
          throw cell.mistake(
              "is what the spreadsheet made of this list; format the cell as Text and type it"
                  + " again");
      default -> List.of(cell);
    };
  }

  private static List<Cell> split(Cell cell, boolean numbers) {
    String text = cell.text();
    if (BRACKETED.matcher(text).matches()) {
      text = Words.strip(text.substring(1, text.length() - 1));
    }
    List<String> parts = List.of(text);
    for (int i = 0; i < SEPARATORS.length() && parts.size() == 1; i++) {
      parts = split(text, SEPARATORS.charAt(i));
    }
    List<Cell> items = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      String part = Words.strip(parts.get(i));
      if (part.isEmpty() && i < parts.size() - 1) {
        throw cell.mistake("has an empty item");
      }
      // 1,2;3,4 may be two pairs as well as two decimals.
      if (numbers
          && part.contains(",")
          && cell.place().page().notation() != Numbers.Notation.COMMA) {
        throw cell.mistake("mixes separators; use one, and a point for decimals");
      }
      if (!part.isEmpty()) {
        items.add(new Cell(cell.place(), Cell.Kind.TEXT, unquoted(part)));
      }
    }
    return items;
  }

  private static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) == '"') {
        quoted = !quoted && text.indexOf('"', i + 1) > 0;
      } else if (text.charAt(i) == separator && !quoted) {
        parts.add(text.substring(start, i));
        start = i + 1;
      }
    }
    parts.add(text.substring(start));
    return parts;
  }

  private static String unquoted(String part) {
    boolean quoted = part.startsWith("\"") && part.indexOf('"', 1) == part.length() - 1;
    return quoted ? part.substring(1, part.length() - 1) : part;
  }
}
