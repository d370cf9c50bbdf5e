package dev.shardway.client;

/** A request or a login ended without its reply. */
public final class RequestException extends RuntimeException {
  private final int code;

  RequestException(int code, String message) {
    super(message);
    this.code = code;
  }

  /**
   * A value of {@link dev.shardway.proto.ErrorCode}, or a game's own. The client itself gives
   * {@code NOT_DELIVERED} for a request that it never sent, and {@code CALL_FAILED} when the
   * deadline passes, or the connection or the stream to the unit is lost first: that request may
   * have had its effect.
   */
  public int code() {
    return code;
  }
}
