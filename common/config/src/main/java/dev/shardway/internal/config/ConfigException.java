package dev.shardway.internal.config;

/** A mistake in the configuration. The message is complete, and holds no secret. */
public final class ConfigException extends RuntimeException {
  ConfigException(String message) {
    super(message);
  }

  ConfigException(String message, Throwable cause) {
    super(message, cause);
  }
}
