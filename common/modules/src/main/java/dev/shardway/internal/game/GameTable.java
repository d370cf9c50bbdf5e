package dev.shardway.internal.game;

import dev.shardway.internal.design.Design;
import dev.shardway.internal.tables.Rows;
import dev.shardway.internal.tables.Source;
import dev.shardway.internal.tables.Table;
import dev.shardway.internal.tables.Tables;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A game's own design table. */
record GameTable<R extends Record>(Rows<R> rows) implements dev.shardway.game.Table<R> {
  private static final Logger LOG = LoggerFactory.getLogger(GameTable.class);

  static <R extends Record> GameTable<R> read(List<Source> sources, String name, Class<R> row) {
    Table<R> table = Table.of(name, row);
    Tables loaded = Tables.load(sources, List.of(table));
    // The server reads the other columns of a built-in table, and has logged its notes.
    if (!Design.hasTable(name)) {
      loaded.notes().forEach(note -> LOG.info("{}", note));
    }
    return new GameTable<>(loaded.get(table));
  }

  @Override
  public Iterator<R> iterator() {
    return rows.iterator();
  }

  @Override
  public Optional<R> find(long id) {
    return rows.find(id);
  }

  @Override
  public Optional<R> find(String id) {
    return rows.find(id);
  }

  @Override
  public R require(long id) {
    return rows.require(id);
  }

  @Override
  public R require(String id) {
    return rows.require(id);
  }

  @Override
  public GameTable<R> references(String column, dev.shardway.game.Table<?> target) {
    rows.checkReferences(column, ((GameTable<?>) target).rows);
    return this;
  }

  @Override
  public RuntimeException mistake(R row, String column, String problem) {
    return rows.mistake(row, column, problem);
  }
}
