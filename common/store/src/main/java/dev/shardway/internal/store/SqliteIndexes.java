package dev.shardway.internal.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Indexes as rows of one table, since SQLite cannot look into a body. The file lists them, and each
 * write reads that list in its transaction, so a process keeps up even those it has not declared.
 */
final class SqliteIndexes implements Indexes {
  static final List<String> TABLES = List.of("indexes", "index_keys");

  /** {@code next_id} is where the build goes on, and null once it has ended. */
  static final List<String> SCHEMA =
      List.of(
          """
          CREATE TABLE IF NOT EXISTS indexes (
            number INTEGER PRIMARY KEY, definition TEXT NOT NULL UNIQUE, next_id TEXT) STRICT
          """,
          """
          CREATE TABLE IF NOT EXISTS index_keys (
            number INTEGER NOT NULL, key TEXT NOT NULL, id TEXT NOT NULL,
            PRIMARY KEY (number, key)) STRICT, WITHOUT ROWID
          """);

  private static final String ADD = "INSERT OR IGNORE INTO index_keys VALUES (?, ?, ?)";
  private static final String REMOVE = "DELETE FROM index_keys WHERE number = ? AND key = ?";
  private static final int STEP = 500;

  /** An index as the file lists it. */
  record Listed(long number, Index index, @Nullable String nextId) {
    private Set<String> keysOf(Optional<Document> document) {
      Set<String> keys = new HashSet<>();
      document.ifPresent(
          each -> index.groupsOf(each).forEach(group -> keys.add(group + index.keyOf(each))));
      return keys;
    }

    /** Within the transaction of the write that made the change. */
    void follow(Connection connection, Key key, Optional<Document> before, Optional<Document> after)
        throws SQLException {
      Set<String> added = keysOf(after);
      for (String former : keysOf(before)) {
        if (!added.remove(former)) {
          Sql.update(connection, REMOVE, number, former);
        }
      }
      for (String each : added) {
        Sql.update(connection, ADD, number, each, key.id());
      }
    }
  }

  private final SqliteConnection writer;
  private final SqliteConnection reader;
  private final SqliteConnection counter;
  private final Map<String, Index> parsed = new ConcurrentHashMap<>();

  /** Counts have a connection of their own, since a long one must not hold up reads. */
  SqliteIndexes(SqliteConnection writer, SqliteConnection reader, SqliteConnection counter) {
    this.writer = writer;
    this.reader = reader;
    this.counter = counter;
  }

  List<Listed> listed(Connection connection) throws SQLException {
    return Sql.query(connection, "SELECT number, definition, next_id FROM indexes", this::listed);
  }

  private Listed listed(ResultSet row) throws SQLException {
    return new Listed(
        row.getLong(1), parsed.computeIfAbsent(row.getString(2), Index::parse), row.getString(3));
  }

  private Optional<Listed> find(Connection connection, Index index) throws SQLException {
    return listed(connection).stream().filter(each -> each.index().equals(index)).findAny();
  }

  @Override
  public void declare(Index index) {
    // Writes learn of every index from the file.
  }

  @Override
  public void build(Index index) {
    if (index.isById() || reader.use(connection -> numberIfBuilt(connection, index)).isPresent()) {
      return;
    }
    while (true) {
      long start = System.nanoTime();
      if (writer.transact(connection -> step(connection, index), _ -> true)) {
        return;
      }
      // SQLite's lock has no queue, so other processes get it only while it lies free for a while.
      LockSupport.parkNanos(Math.min(System.nanoTime() - start, Duration.ofSeconds(1).toNanos()));
    }
  }

  /** Returns whether the index is whole. */
  private boolean step(Connection connection, Index index) throws SQLException {
    Sql.update(
        connection,
        "INSERT OR IGNORE INTO indexes (definition, next_id) VALUES (?, '')",
        index.definition());
    Listed listed = find(connection, index).orElseThrow();
    if (listed.nextId() == null) {
      return true;
    }
    List<Document> documents =
        SqliteStore.select(
            connection, index.collection(), "id >= ? ORDER BY id LIMIT " + STEP, listed.nextId());
    try (PreparedStatement add = connection.prepareStatement(ADD)) {
      for (Document document : documents) {
        for (String key : listed.keysOf(Optional.of(document))) {
          Sql.bind(add, listed.number(), key, document.key().id()).executeUpdate();
        }
      }
    }
    String next = documents.size() < STEP ? null : documents.getLast().key().id() + '\0';
    Sql.update(
        connection, "UPDATE indexes SET next_id = ? WHERE number = ?", next, listed.number());
    return next == null;
  }

  @Override
  public List<Document> find(Range range, int limit) {
    String collection = range.index().collection();
    String order = (range.isBackwards() ? " DESC" : "") + " LIMIT " + limit;
    String columns = "SELECT documents.id, format, epoch, revision, owner, body FROM ";
    // CROSS JOIN keeps the planner to this order of the tables.
    String sql =
        range.index().isById()
            ? columns + "documents WHERE " + within(range) + " ORDER BY id" + order
            : columns
                + "index_keys CROSS JOIN documents ON documents.id = index_keys.id WHERE "
                + within(range)
                + " AND collection = ?4 ORDER BY key"
                + order;
    return reader.use(
        connection -> {
          List<Object> values = values(connection, range);
          if (!range.index().isById()) {
            values.add(collection);
          }
          return Sql.query(
              connection, sql, row -> SqliteStore.document(collection, row), values.toArray());
        });
  }

  @Override
  public long count(Range range) {
    String table = range.index().isById() ? "documents" : "index_keys";
    String sql = "SELECT count(*) FROM " + table + " WHERE " + within(range);
    return counter.use(
        connection ->
            Sql.query(connection, sql, row -> row.getLong(1), values(connection, range).toArray())
                .getFirst());
  }

  private static String within(Range range) {
    return range.index().isById()
        ? "collection = ?1 AND id >= ?2 AND id < ?3"
        : "number = ?1 AND key >= ?2 AND key < ?3";
  }

  private List<Object> values(Connection connection, Range range) throws SQLException {
    Index index = range.index();
    List<Object> values = new ArrayList<>();
    values.add(
        index.isById()
            ? index.collection()
            : numberIfBuilt(connection, index)
                .orElseThrow(() -> new IndexNotReadyException(index)));
    values.add(range.group() + range.from());
    // A blob sorts after all text.
    values.add(range.to() == null ? new byte[1] : range.group() + range.to());
    return values;
  }

  private Optional<Long> numberIfBuilt(Connection connection, Index index) throws SQLException {
    return find(connection, index).filter(listed -> listed.nextId() == null).map(Listed::number);
  }
}
