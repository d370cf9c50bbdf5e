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
    if (uri.startsWith(SQLITE)) {
      return SqliteStore.open(Path.of(uri.substring(SQLITE.length())).toAbsolutePath());
    }
    if (uri.startsWith("mongodb://") || uri.startsWith("mongodb+srv://")) {
      return MongoStore.open(uri);
    }
    throw new StoreException("the store's URI must be sqlite:FILE or mongodb://HOST:PORT/DATABASE");
  }
}
