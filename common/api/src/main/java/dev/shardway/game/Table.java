package dev.shardway.game;

import java.util.List;
import java.util.Optional;

/** The rows of a design table, in the order of its file. Immutable. */
public interface Table<R extends Record> extends Iterable<R> {
  List<R> rows();

  Optional<R> find(long id);

  Optional<R> find(String id);

  /** Throws {@link java.util.NoSuchElementException} if no row has the id. */
  R require(long id);

  R require(String id);

  /** Checks that each value of a column is an id in the target, and returns this table. */
  Table<R> references(String column, Table<?> target);

  /** An exception for {@link GameModule#install} to throw, which names the file, sheet and cell. */
  RuntimeException mistake(R row, String column, String problem);
}
