package dev.shardway.internal.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One connection to an SQLite file, which threads take turns on. */
final class SqliteConnection implements AutoCloseable {
  interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  private final Path file;
  private final Connection connection;
  private final ReentrantLock turn = new ReentrantLock(true);

  SqliteConnection(Path file) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout((int) Stores.TIMEOUT.toMillis());
    config.setGetGeneratedKeys(false);
    try {
      // As a URI, so that ? and # in a path are not read as options.
      connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Turns on the write-ahead log, and a flush to the disk at each commit. */
  void makeDurable() {
    use(
        _ -> {
          long start = System.nanoTime();
          while (!tryWriteAheadLog(System.nanoTime() - start < Stores.TIMEOUT.toNanos())) {
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(1_000_000, 20_000_000));
          }
          execute("PRAGMA synchronous = FULL");
          return execute("PRAGMA fullfsync = ON");
        });
  }

  /** When processes race for a new file, this switch fails at once, despite the busy timeout. */
  private boolean tryWriteAheadLog(boolean mayRetry) throws SQLException {
    try {
      return execute("PRAGMA journal_mode = WAL");
    } catch (SQLException e) {
      if (mayRetry && e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code) {
        return false;
      }
      throw e;
    }
  }

  <T> T use(Work<T> work) {
    try {
      if (!turn.tryLock(Stores.TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new NotAttemptedException("the SQLite file " + file + " stayed busy");
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new NotAttemptedException("interrupted while waiting for the SQLite file " + file);
    }
    try {
      return work.run(connection);
    } catch (SQLException e) {
      throw failure(e);
    } finally {
      turn.unlock();
    }
  }

  /** Runs the work in a transaction, which commits if its result is one to keep. */
  <T> T transact(Work<T> work, Predicate<T> keep) {
    return use(
        _ -> {
          execute("BEGIN IMMEDIATE");
          try {
            T result = work.run(connection);
            execute(keep.test(result) ? "COMMIT" : "ROLLBACK");
            return result;
          } catch (Throwable failure) {
            try {
              execute("ROLLBACK");
            } catch (SQLException alreadyRolledBack) {
              failure.addSuppressed(alreadyRolledBack);
            }
            throw failure;
          }
        });
  }

  /** Call this within {@link #use} or {@link #transact}. */
  boolean execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return true;
    }
  }

  private StoreException failure(SQLException e) {
    return new StoreException("cannot use the SQLite file " + file + ": " + e.getMessage(), e);
  }

  @Override
  public void close() {
    use(
        _ -> {
          connection.close();
          return true;
        });
  }
}
