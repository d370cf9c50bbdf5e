package dev.shardway.internal.store;

import java.nio.file.Path;
import java.time.Duration;

/** Opens stores by their URI. */
public final class Stores {
  /** How long one operation may take. */
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** How many documents a scan holds at once. */
  static final int PAGE = 100;

  private static final String SQLITE = "sqlite:";

  private Stores() {}

  /**
   * Opens {@code sqlite:FILE}, which is created if missing, or a MongoDB connection string. Throws
   * a {@link StoreException} that names the cause, without credentials, if the store cannot serve.
   */
  public static Store open(String uri) {
    return isSqlite(uri) ? SqliteStore.open(file(uri)) : MongoStore.open(uri);
  }

  static WholeStore openSource(String uri, Worlds.Options options) {
    return isSqlite(uri)
        ? WholeSqlite.source(file(uri), options.skipped(), options.live())
        : new WholeMongo(MongoStore.connect(uri), options.skipped(), options.live());
  }

  static WholeStore openTarget(String uri, Worlds.Options options) {
    return isSqlite(uri)
        ? WholeSqlite.target(file(uri), options.skipped())
        : new WholeMongo(MongoStore.connect(uri), options.skipped(), false);
  }

  private static Path file(String uri) {
    return Path.of(uri.substring(SQLITE.length())).toAbsolutePath();
  }

  private static boolean isSqlite(String uri) {
    if (uri.startsWith(SQLITE)
        || uri.startsWith("mongodb://")
        || uri.startsWith("mongodb+srv://")) {
      return uri.startsWith(SQLITE);
    }
    throw new StoreException("the store's URI must be sqlite:FILE or mongodb://HOST:PORT/DATABASE");
  }
}
