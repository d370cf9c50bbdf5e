package dev.shardway.internal.config;

/**
 * The cluster's database.
 *
 * @param uri {@code sqlite:ABSOLUTE_FILE}, or a MongoDB connection string, which may hold a
 *     password
 */
public record StoreConfig(String uri) {
  /** The URI without its user and options, either of which may hold credentials. */
  @Override
  public String toString() {
    if (uri.startsWith("sqlite:")) {
      return uri;
    }
    String scheme = uri.startsWith("mongodb+srv://") ? "mongodb+srv://" : "mongodb://";
    int query = uri.indexOf('?');
    int user = uri.lastIndexOf('@');
    if (!uri.startsWith(scheme) || (query >= 0 && query < user)) {
      return scheme + "(hidden)";
    }
    return scheme
        + uri.substring(Math.max(user + 1, scheme.length()), query < 0 ? uri.length() : query);
  }
}
