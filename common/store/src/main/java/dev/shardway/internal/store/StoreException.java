package dev.shardway.internal.store;

/** The store failed. Unless a subclass says otherwise, a write may or may not have applied. */
public class StoreException extends RuntimeException {
  public StoreException(String message) {
    super(message);
  }

  public StoreException(String message, Throwable cause) {
    super(message, cause);
  }
}
