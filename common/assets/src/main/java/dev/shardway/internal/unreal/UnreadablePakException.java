package dev.shardway.internal.unreal;

import dev.shardway.internal.files.FormatException;

/** A pak that may well be intact, but needs a key or a feature that this reader lacks. */
final class UnreadablePakException extends FormatException {
  UnreadablePakException(String message) {
    super(message);
  }
}
