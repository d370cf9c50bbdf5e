package dev.shardway.internal.store;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** The store in one SQLite file, which the processes of one machine share. */
final class SqliteStore implements Store {
  private static final List<String> SCHEMA =
      List.of(
          """
          CREATE TABLE IF NOT EXISTS documents (
            collection TEXT NOT NULL, id TEXT NOT NULL, format INTEGER NOT NULL,
            epoch INTEGER NOT NULL, revision INTEGER NOT NULL, owner INTEGER NOT NULL,
            body BLOB NOT NULL, PRIMARY KEY (collection, id)) STRICT
          """,
          "CREATE TABLE IF NOT EXISTS counters (id TEXT PRIMARY KEY, value INTEGER NOT NULL)"
              + " STRICT");
  private static final String SELECT =
      "SELECT id, format, epoch, revision, owner, body FROM documents WHERE collection = ? AND ";
  private static final String INSERT =
      "INSERT INTO documents (collection, id, format, epoch, revision, owner, body) VALUES (?, ?,"
          + " ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
  private static final String UPDATE =
      """
      UPDATE documents SET format = ?3, epoch = ?4, revision = ?5, owner = ?6, body = ?7
      WHERE collection = ?1 AND id = ?2 AND format <= ?3 AND epoch = ?8 AND revision < ?5
      """;
  private static final String DELETE =
      "DELETE FROM documents WHERE collection = ? AND id = ? AND format <= ? AND epoch = ? AND"
          + " revision = ?";
  private static final String COUNT =
      "INSERT INTO counters VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1 RETURNING"
          + " value";

  private final SqliteConnection writer;
  // Its own connection, so that a read does not wait for a flush or for another process's lock.
  private final SqliteConnection reader;

  private final SqliteConnection counter;
  private final SqliteIndexes indexes;

  private SqliteStore(SqliteConnection writer, Path file) {
    this.writer = writer;
    reader = new SqliteConnection(file);
    counter = new SqliteConnection(file);
    indexes = new SqliteIndexes(writer, reader, counter);
  }

  static SqliteStore open(Path file) {
    SqliteConnection writer = openWriter(file);
    try {
      if (importToken(writer).isPresent()) {
        throw WholeStore.unfinished("the SQLite file " + file);
      }
      return new SqliteStore(writer, file);
    } catch (StoreException e) {
      writer.close();
      throw e;
    }
  }

  static OptionalLong importToken(SqliteConnection file) {
    return file.use(
        connection -> {
          try (PreparedStatement query =
              connection.prepareStatement("SELECT value FROM counters WHERE id = ?")) {
            query.setString(1, WholeStore.IMPORTING);
            try (ResultSet row = query.executeQuery()) {
              return row.next() ? OptionalLong.of(row.getLong(1)) : OptionalLong.empty();
            }
          }
        });
  }

  /** Makes the file and its tables if they are missing. */
  static SqliteConnection openWriter(Path file) {
    Path folder = file.resolveSibling("");
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new StoreException("cannot make the folder of the SQLite file " + file + ": " + e, e);
    }
    // SQLite would open such a file for reading, and fail only at the first save.
    if (!Files.isWritable(folder) || (Files.exists(file) && !Files.isWritable(file))) {
      throw new StoreException("the SQLite file " + file + " or its folder is not writable");
    }
    createPrivately(file);
    SqliteConnection writer = new SqliteConnection(file);
    try {
      writer.makeDurable();
      writer.transact(
          _ -> {
            for (String table :
                Stream.concat(SCHEMA.stream(), SqliteIndexes.SCHEMA.stream()).toList()) {
              writer.execute(table);
            }
            return true;
          },
          _ -> true);
      return writer;
    } catch (StoreException e) {
      writer.close();
      throw e;
    }
  }

  /**
   * The file holds password hashes, and SQLite gives its side files the same permissions.
   * Synchronized, since closing a file drops the locks that another thread holds on it.
   */
  private static synchronized void createPrivately(Path file) {
    if (Files.exists(file)
        || !file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return;
    }
    try {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } catch (FileAlreadyExistsException _) {
      // Another process was first.
    } catch (IOException e) {
      throw new StoreException("cannot create the SQLite file " + file + ": " + e, e);
    }
  }

  @Override
  public Optional<Document> read(Key key) {
    return reader.use(connection -> read(connection, key));
  }

  private static Optional<Document> read(Connection connection, Key key) throws SQLException {
    return select(connection, key.collection(), "id = ?", key.id()).stream().findFirst();
  }

  @Override
  public List<Document> page(String collection, @Nullable String after, int limit) {
    String order = " ORDER BY id LIMIT " + limit;
    return after == null
        ? select(collection, "id >= ?" + order, "")
        : select(collection, "id > ?" + order, after);
  }

  private List<Document> select(String collection, String condition, String id) {
    return reader.use(connection -> select(connection, collection, condition, id));
  }

  static List<Document> select(
      Connection connection, String collection, String condition, String id) throws SQLException {
    return Sql.query(
        connection, SELECT + condition, row -> document(collection, row), collection, id);
  }

  static Document document(String collection, ResultSet row) throws SQLException {
    Key key = new Key(collection, row.getString("id"));
    long format = row.getLong("format");
    if (format > Document.FORMAT) {
      throw new NewerFormatException(key, format);
    }
    BsonDocument body = Bodies.decode(key, row.getBytes("body"));
    return new Document(
        key, row.getLong("epoch"), row.getLong("revision"), row.getLong("owner"), body);
  }

  @Override
  public boolean commit(List<Write> writes) {
    return !applyAll(writes, applied -> !applied.contains(false)).contains(false);
  }

  @Override
  public List<Boolean> writeEach(List<Write> writes) {
    return applyAll(writes, _ -> true);
  }

  @Override
  public boolean writesInTurn() {
    return true;
  }

  private List<Boolean> applyAll(List<Write> writes, Predicate<List<Boolean>> keep) {
    List<Write> encoded = Bodies.encode(writes);
    return writer.transact(
        connection -> {
          List<Boolean> applied = new ArrayList<>();
          List<SqliteIndexes.Listed> listed = indexes.listed(connection);
          try (Statements statements = new Statements(connection)) {
            for (Write write : encoded) {
              applied.add(applyWithKeys(statements, write, listed));
            }
          }
          return applied;
        },
        keep);
  }

  private static boolean applyWithKeys(
      Statements statements, Write write, List<SqliteIndexes.Listed> listed) throws SQLException {
    Key key = write.document().key();
    List<SqliteIndexes.Listed> affected =
        listed.stream().filter(each -> each.index().collection().equals(key.collection())).toList();
    if (affected.isEmpty() || write instanceof Write.Absent) {
      return apply(statements, write);
    }
    Optional<Document> before;
    try {
      before = read(statements.connection, key);
    } catch (NewerFormatException _) {
      return false;
    }
    if (!apply(statements, write)) {
      return false;
    }
    Optional<Document> after =
        write instanceof Write.Delete ? Optional.empty() : Optional.of(write.document());
    for (SqliteIndexes.Listed index : affected) {
      index.follow(statements.connection, key, before, after);
    }
    return true;
  }

  private static boolean apply(Statements statements, Write write) throws SQLException {
    String sql =
        switch (write) {
          case Write.Insert _ -> INSERT;
          case Write.Update _ -> UPDATE;
          case Write.Delete _ -> DELETE;
          case Write.Absent _ -> SELECT + "id = ?";
        };
    Document document = write.document();
    PreparedStatement statement = statements.get(sql);
    statement.setString(1, document.key().collection());
    statement.setString(2, document.key().id());
    if (write instanceof Write.Absent) {
      try (ResultSet row = statement.executeQuery()) {
        return !row.next();
      }
    }
    statement.setInt(3, Document.FORMAT);
    statement.setLong(4, document.epoch());
    statement.setLong(5, document.revision());
    if (!(write instanceof Write.Delete)) {
      statement.setLong(6, document.owner());
      statement.setBytes(7, Bodies.bytes(document));
    }
    if (write instanceof Write.Update update) {
      statement.setLong(8, update.expectedEpoch());
    }
    return statement.executeUpdate() == 1;
  }

  @Override
  public long next(String counter) {
    return writer.transact(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(COUNT)) {
            statement.setString(1, counter);
            try (ResultSet row = statement.executeQuery()) {
              row.next();
              return row.getLong(1);
            }
          }
        },
        _ -> true);
  }

  @Override
  public Indexes indexes() {
    return indexes;
  }

  @Override
  public void close() {
    try (writer;
        counter) {
      reader.close();
    }
  }
}
