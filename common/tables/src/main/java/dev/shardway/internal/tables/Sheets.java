package dev.shardway.internal.tables;

import dev.shardway.internal.tables.Grid.Line;
import dev.shardway.internal.tables.Sheet.Column;
import dev.shardway.internal.tables.Sheet.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Applies a grid's header and marks, which leaves what the server sees. */
final class Sheets {
  private final Grid grid;
  private final Header header;
  private final Consumer<String> notes;
  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final Map<String, Cell> dropped = new HashMap<>();
  private final Map<Integer, String> keyByColumn = new HashMap<>();

  /** Columns whose cells are left out without a further note. */
  private final Set<Integer> ignored = new HashSet<>();

  /** The leftmost field. Row marks stand left of it. */
  private final int firstColumn;

  private Sheets(Grid grid, Header header, Consumer<String> notes) {
    this.grid = grid;
    this.header = header;
    this.notes = notes;
    this.firstColumn =
        header.names().cells().stream()
            .filter(name -> !name.text().equals("#") && !name.text().startsWith("##"))
            .mapToInt(Cell::column)
            .findFirst()
            .orElse(header.idColumn());
  }

  /** The sheets of one file that hold rows of its table. */
  static List<Sheet> of(Place file, List<Grid> grids, Consumer<String> notes) {
    List<Sheet> sheets = new ArrayList<>();
    List<Grid> others = new ArrayList<>();
    for (Grid grid : grids) {
      Header.find(grid.lines())
          .ifPresentOrElse(
              header -> sheets.add(new Sheets(grid, header, notes).read()), () -> others.add(grid));
    }
    others.removeIf(grid -> grid.lines().isEmpty());
    if (sheets.isEmpty()) {
      for (Grid grid : List.copyOf(others)) {
        Optional<Header> header =
            Header.guess(grid.lines())
                .filter(found -> others.size() == 1 || found.names().cells().size() > 1);
        if (header.isPresent()) {
          sheets.add(new Sheets(grid, header.get(), notes).read());
          others.remove(grid);
        }
      }
    }
    if (sheets.isEmpty()) {
      throw file.mistake(
          "no header: none of the first %d rows names the fields, such as \"id\""
              .formatted(Limits.ROWS_ABOVE_HEADER));
    }
    for (Grid grid : others) {
      checkIsNoPartOf(sheets.getFirst(), grid);
      notes.accept(grid.place() + ": left out, as it has no \"id\" column");
    }
    return sheets;
  }

  private static void checkIsNoPartOf(Sheet sheet, Grid grid) {
    boolean hasNumbers = !Header.top(grid.lines()).stream().allMatch(Header::hasNoNumbers);
    for (Line line : Header.top(grid.lines())) {
      long shared =
          line.cells().stream()
              .filter(cell -> sheet.columns().containsKey(Words.key(cell.text())))
              .count();
      boolean alike = shared * 2 >= Math.max(sheet.columns().size(), line.cells().size());
      // Notes about the fields name one a row.
      if (alike && (shared > 1 || hasNumbers)) {
        throw grid.place()
            .at(line.row(), 0)
            .mistake("this header has no \"id\" (to leave a sheet out, put # before its name)");
      }
    }
  }

  private Sheet read() {
    Map<Integer, Cell> hiding = hidingMarks();
    ignored.addAll(hiding.keySet());
    header.names().cells().forEach(name -> addColumn(name, hiding));
    if (header.captions() != null && header.types() == null) {
      notes.accept(grid.place().at(header.captions().row(), 0) + ": read as captions");
    }
    List<Line> body = grid.lines().subList(header.end(), grid.lines().size());
    NavigableMap<Integer, Row> rows = new TreeMap<>();
    for (Line line : body) {
      if (!isDropped(line) && !repeatsNames(line)) {
        Map<String, Cell> cells = cellsOf(line);
        if (!cells.isEmpty()) {
          rows.put(line.row(), new Row(grid.place().at(line.row(), 0), cells));
        }
      }
    }
    fillMerged(body, rows);
    Place names = grid.place().at(header.names().row(), 0);
    return new Sheet(names, columns, dropped, List.copyOf(rows.values()));
  }

  private Map<Integer, Cell> hidingMarks() {
    Map<Integer, Cell> hiding = new HashMap<>();
    for (Line line : grid.lines().subList(0, header.end())) {
      boolean remark = Marks.isCommentRow(line, header.idColumn());
      List<Cell> cells = line.cells().stream().filter(c -> c.column() >= firstColumn).toList();
      boolean marks = cells.stream().allMatch(Marks::isMark);
      boolean title = line.cells().size() == 1 && line.cells().getFirst().text().length() > 1;
      if (line == header.names() || title || (remark && !marks)) {
        continue;
      }
      for (Cell cell : cells) {
        if (marks ? Marks.hidesFromServer(cell) : Marks.isHidingCaption(cell)) {
          hiding.put(cell.column(), cell);
        }
      }
    }
    hiding.remove(header.idColumn());
    return hiding;
  }

  private void addColumn(Cell name, Map<Integer, Cell> hiding) {
    String key = Words.key(name.text());
    Cell mark = Marks.isComment(name) ? name : hiding.get(name.column());
    if (mark != null) {
      dropped.put(key.replaceFirst("^#+", ""), mark);
      ignored.add(name.column());
      return;
    }
    if (name.kind() == Cell.Kind.BROKEN) {
      throw name.place().mistake(name.text());
    }
    Line types = header.types();
    ValueType type =
        types == null ? null : ValueType.named(types.textAt(name.column())).orElse(null);
    Column first = columns.putIfAbsent(key, new Column(name.text(), name.place(), type));
    if (first != null) {
      throw name.mistake("also names column " + Place.letters(first.place().column()));
    }
    keyByColumn.put(name.column(), key);
  }

  private boolean isDropped(Line line) {
    for (Cell cell : line.cells()) {
      if (cell.column() < firstColumn && Marks.hidesFromServer(cell)) {
        return true;
      }
    }
    Cell id = line.at(header.idColumn());
    Cell first = line.cells().getFirst();
    // Beside an id, a first cell such as #ff0000 is a value.
    return id == null
        ? Marks.isComment(first)
        : Marks.isComment(id)
            || (first.column() == firstColumn && (first.text() + " ").startsWith("# "));
  }

  /** Tables that were pasted together keep their headers. */
  private boolean repeatsNames(Line line) {
    return line.cells().size() == header.names().cells().size()
        && line.cells().stream()
            .allMatch(cell -> cell.text().equals(header.names().textAt(cell.column())));
  }

  private Map<String, Cell> cellsOf(Line line) {
    Map<String, Cell> cells = new HashMap<>();
    for (Cell cell : line.cells()) {
      String key = keyByColumn.get(cell.column());
      if (key != null) {
        cells.put(key, cell);
      } else if (line.width() > 0 && cell.column() > header.names().width()) {
        throw cell.mistake(
            "lies beyond the last column; put quotes around a cell that holds the separator");
      } else if (cell.column() > firstColumn && ignored.add(cell.column())) {
        notes.accept(cell.place() + ": left out, as its column has no field name");
      }
    }
    return cells;
  }

  private void fillMerged(List<Line> body, NavigableMap<Integer, Row> rows) {
    Map<Integer, Line> lines = new HashMap<>();
    body.forEach(line -> lines.put(line.row(), line));
    for (Grid.Merge merge : grid.merges()) {
      Line top = lines.get(merge.top());
      Cell cell = top == null ? null : top.at(merge.column());
      String key = keyByColumn.get(merge.column());
      if (cell != null && key != null) {
        rows.subMap(merge.top(), false, merge.bottom(), true)
            .forEach(
                (number, row) -> {
                  Place place = grid.place().at(number, merge.column());
                  row.cells().put(key, new Cell(place, cell.kind(), cell.text()));
                });
      }
    }
  }
}
