package dev.shardway.game;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * What one kind of actor does. A plain handler must not block. A <i>waiting</i> one may use the
 * methods that are said to wait: its actor takes no other message meanwhile, and the rest of the
 * scene goes on. A handler of a request returns the reply, or throws a {@link Refusal}.
 */
public interface Handlers<A extends Actor> {
  <M extends Message> Handlers<A> onMessage(Class<M> type, BiConsumer<A, M> handler);

  <M extends Message> Handlers<A> onRequest(Class<M> type, BiFunction<A, M, Message> handler);

  <M extends Message> Handlers<A> onWaitingMessage(Class<M> type, BiConsumer<A, M> handler);

  <M extends Message> Handlers<A> onWaitingRequest(
      Class<M> type, BiFunction<A, M, Message> handler);

  /** A timer on each such actor. It starts afresh at a reload, and after a transfer. */
  Handlers<A> every(Duration period, Consumer<A> code);
}
