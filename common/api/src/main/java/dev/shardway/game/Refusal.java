package dev.shardway.game;

import dev.shardway.proto.ErrorCode;

/** Thrown by a handler to answer with an error. The message may reach a client. */
public final class Refusal extends RuntimeException {
  private final int code;

  public Refusal(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  public Refusal(ErrorCode code, String message) {
    this(code.getNumber(), message);
  }

  public int code() {
    return code;
  }
}
