package dev.shardway.internal.tables;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the server sees of one sheet or text file. All maps are by {@link Words#key}.
 *
 * @param place the row of field names, or the file
 * @param dropped the marks that hide columns from the server
 */
record Sheet(Place place, Map<String, Column> columns, Map<String, Cell> dropped, List<Row> rows) {
  /**
   * @param type what the header's row of types says, if it says anything known
   */
  record Column(String name, Place place, @Nullable ValueType type) {}

  /** Holds no blank cells. */
  record Row(Place place, Map<String, Cell> cells) {
    /** Where this row has, or should have, its value for {@code column}. */
    Place placeOf(@Nullable Column column) {
      if (column == null) {
        return place;
      }
      Cell cell = cells.get(Words.key(column.name()));
      if (cell != null) {
        return cell.place();
      }
      return place.page().json() ? place : place.at(place.row(), column.place().column());
    }
  }
}
