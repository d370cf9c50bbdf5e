package dev.shardway.internal.store;

/** A document cannot be stored, and nothing was sent. Trying again will not help. */
public final class DocumentLimitException extends StoreException {
  DocumentLimitException(Key key, String problem) {
    super(key + " cannot be stored: " + problem);
  }
}
