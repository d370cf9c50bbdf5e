package dev.shardway.game;

import dev.shardway.proto.ErrorCode;

/** How a request ended. Every request ends in exactly one of these ways. */
public sealed interface Outcome<R> {
  /** The reply, or else a {@link Refusal} is thrown. */
  R orThrow();

  /** The handler ran and answered. */
  record Replied<R>(R reply) implements Outcome<R> {
    @Override
    public R orThrow() {
      return reply;
    }
  }

  /** Any end but a reply. */
  sealed interface Failure<R> extends Outcome<R> {
    int code();

    String message();

    @Override
    default R orThrow() {
      throw new Refusal(code(), message());
    }
  }

  /** The handler ran and refused. */
  record Refused<R>(int code, String message) implements Failure<R> {}

  /** No handler ran, so it is safe to ask again. */
  record NotDelivered<R>(String message) implements Failure<R> {
    @Override
    public int code() {
      return ErrorCode.NOT_DELIVERED_VALUE;
    }
  }

  /** The deadline passed, or the other process went away. The handler may have run, or may yet. */
  record Unknown<R>(String message) implements Failure<R> {
    @Override
    public int code() {
      return ErrorCode.CALL_FAILED_VALUE;
    }
  }
}
