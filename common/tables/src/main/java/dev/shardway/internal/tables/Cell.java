package dev.shardway.internal.tables;

import java.util.List;
import java.util.Set;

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

  /** The errors of formulas, which CSV and pasted values hold as plain text. */
  private static final Set<String> ERRORS =
      Set.of("#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!");

  Cell(Place place, Kind kind, String text) {
    this(place, kind, text, List.of());
  }

  static Cell ofText(Place place, String text) {
    return ERRORS.contains(text) ? ofError(place, text) : new Cell(place, Kind.TEXT, text);
  }

  static Cell ofError(Place place, String error) {
    return new Cell(place, Kind.BROKEN, "holds the formula error " + Words.quote(error));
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
