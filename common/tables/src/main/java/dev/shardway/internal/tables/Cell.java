package dev.shardway.internal.tables;

import java.util.List;

/** One value as the file holds it. Only a {@code LIST} has items. */
record Cell(Place place, Kind kind, String text, List<Cell> items) {
  enum Kind {
    TEXT,
    NUMBER,
    /** A workbook's number, shown with separators: what Excel makes of the list 100,200. */
    GROUPED_NUMBER,
    BOOLEAN,
    /** A workbook's date or time, in ISO 8601. */
    DATE,
    LIST,
    /** A JSON object, as JSON. */
    OBJECT,
    /** No value can be had; the text says why. */
    BROKEN
  }

  Cell(Place place, Kind kind, String text) {
    this(place, kind, text, List.of());
  }

  int column() {
    return place.column();
  }

  boolean isStoredNumber() {
    return kind == Kind.NUMBER || kind == Kind.GROUPED_NUMBER;
  }

  boolean isEmptyText() {
    return kind == Kind.TEXT && text.isEmpty();
  }

  TableException mistake(String problem) {
    return place.mistake(Words.quote(text) + " " + problem);
  }
}
