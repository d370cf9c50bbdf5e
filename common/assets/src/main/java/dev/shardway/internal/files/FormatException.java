package dev.shardway.internal.files;

import java.io.IOException;

/** Input that is damaged, unsafe, or in a format that is not supported. */
public class FormatException extends IOException {
  public FormatException(String message) {
    super(message);
  }

  public FormatException(String message, Throwable cause) {
    super(message, cause);
  }
}
