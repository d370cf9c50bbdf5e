package dev.shardway.internal.actor;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Outcome;
import dev.shardway.internal.link.Envelope;
import dev.shardway.proto.C2M_TestRequest;
import dev.shardway.proto.G2C_TestHotfixMessage;
import dev.shardway.proto.M2C_TestResponse;
import java.util.function.Consumer;

/** An actor whose handlers a test fills in. */
final class Puppet extends Actor {
  final Handlers<Puppet> handlers = new Handlers<>();

  Puppet(Strand strand) {
    super(strand);
    start();
  }

  static G2C_TestHotfixMessage note(Object text) {
    return G2C_TestHotfixMessage.newBuilder().setInfo(text.toString()).build();
  }

  static M2C_TestResponse answer(String text) {
    return M2C_TestResponse.newBuilder().setResponse(text).build();
  }

  /** Reports the reply's text, or the failure. */
  void ask(Destination to, Object text, Consumer<String> then) {
    ask(
        to,
        C2M_TestRequest.newBuilder().setRequest(text.toString()).build(),
        M2C_TestResponse.class,
        DEADLINE,
        outcome ->
            then.accept(
                outcome instanceof Outcome.Failure<?> failure
                    ? failure.getClass().getSimpleName() + ": " + failure.message()
                    : outcome.orThrow().getResponse()));
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    handlers.dispatch(this, post);
  }
}
