package dev.shardway.internal.connection;

/** What a client can do wrong. Each is counted under its text. */
public enum Offence {
  BAD_LENGTH("a client sent a bad frame length"),
  UNKNOWN_OPCODE("a client sent an opcode that this port does not take"),
  BROKEN_MESSAGE("a client sent broken protobuf"),
  WRONG_PHASE("a client sent a message in the wrong phase"),
  NO_LOGIN("a client did not log in in time"),
  FLOOD("a client sent messages too fast"),
  NOT_READING("a client stopped reading");

  private final String text;

  Offence(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }
}
