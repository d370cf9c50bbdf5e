package dev.shardway.internal.tables;

/** Mistakes in design tables, one a line. Each names its file, and its sheet and cell if it can. */
public final class TableException extends RuntimeException {
  TableException(String message) {
    super(message);
  }

  TableException(String message, Throwable cause) {
    super(message, cause);
  }
}
