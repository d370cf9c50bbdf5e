package dev.shardway.internal.nav;

/** A map that cannot be loaded. From {@link NavMesh#load}, the message names file and cause. */
public final class NavException extends RuntimeException {
  NavException(String message) {
    super(message);
  }

  NavException(String message, Throwable cause) {
    super(message, cause);
  }
}
