package dev.shardway.internal.store;

/** A newer build wrote this document. This one neither reads nor overwrites it. */
public final class NewerFormatException extends StoreException {
  NewerFormatException(Key key, long format) {
    super(
        "%s has format %d, and this build reads up to %d; upgrade Shardway"
            .formatted(key, format, Document.FORMAT));
  }
}
