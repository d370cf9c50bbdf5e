package dev.shardway.internal.actor;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Outcome;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.wire.MessageType;
import java.util.function.Consumer;

/** Turns the end of one call into an {@link Outcome} of the reply's type. */
record ParsingCaller<R extends Message>(Class<R> replyType, Consumer<Outcome<R>> then)
    implements Caller {
  @Override
  public void replied(long token, Envelope reply) {
    MessageType type = MessageType.of(replyType);
    Outcome<R> outcome = new Outcome.Unknown<>("the reply is not a valid " + type);
    try {
      if (reply.opcode == type.opcode()) {
        outcome = new Outcome.Replied<>(replyType.cast(type.parse(reply.body, reply.length)));
      }
    } catch (InvalidProtocolBufferException e) {
      outcome = new Outcome.Unknown<>("the reply is not a valid " + type + ": " + e.getMessage());
    }
    then.accept(outcome);
  }

  @Override
  public void failed(long token, Outcome.Failure<?> failure) {
    then.accept(
        switch (failure) {
          case Outcome.Refused<?>(int code, String message) -> new Outcome.Refused<>(code, message);
          case Outcome.NotDelivered<?>(String message) -> new Outcome.NotDelivered<>(message);
          case Outcome.Unknown<?>(String message) -> new Outcome.Unknown<>(message);
        });
  }
}
