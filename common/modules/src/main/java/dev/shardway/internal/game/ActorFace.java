package dev.shardway.internal.game;

import com.google.protobuf.Message;
import dev.shardway.game.Accounts;
import dev.shardway.game.Actor;
import dev.shardway.game.Address;
import dev.shardway.game.Characters;
import dev.shardway.game.Exchange;
import dev.shardway.game.Outcome;
import dev.shardway.game.Records;
import dev.shardway.game.Timer;
import dev.shardway.internal.wire.MessageType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What every kind of actor offers a game. */
public interface ActorFace extends Actor {
  GameActor actor();

  @Override
  default Instant now() {
    return held().strand().clock().instant();
  }

  @Override
  default RandomGenerator random() {
    return held().random();
  }

  @Override
  default void tell(Address to, Message message) {
    GameActor actor = held();
    actor.edition().checkHasNoReply(message);
    actor.tell(actor.home.routes().to(to), message);
  }

  @Override
  default <R extends Message> Outcome<R> call(Address to, Message request, Class<R> reply) {
    GameActor actor = held();
    MessageType type = actor.edition().typeOf(request);
    if (!type.hasReply() || MessageType.of(reply).opcode() != type.opcode() + 1) {
      throw new IllegalArgumentException(MessageType.of(reply) + " is not the reply to " + type);
    }
    return actor.waitFor(() -> actor.calls().call(actor.home.routes().to(to), request, reply));
  }

  @Override
  default void publish(String topic, Message message) {
    GameActor actor = held();
    actor.edition().checkForClient(message);
    Topics.publish(actor, topic, message);
  }

  @Override
  default void raise(Record event) {
    held().raise(event);
  }

  @Override
  default Timer after(Duration delay, Runnable code) {
    return onTurn(held().runAfter(delay, code));
  }

  @Override
  default Timer schedule(Duration delay, Message message) {
    GameActor actor = held();
    actor.edition().checkHasNoReply(message);
    return onTurn(actor.schedule().add(delay, Packing.pack(message)));
  }

  @Override
  default void later(Runnable waitingCode) {
    held().runLater(waitingCode);
  }

  @Override
  default void sleep(Duration duration) {
    GameActor actor = held();
    actor.waitFor(() -> actor.park(actor.strand().clock().sleep(duration)));
  }

  @Override
  default <T extends @Nullable Object> T await(CompletableFuture<T> future) {
    GameActor actor = held();
    return actor.waitFor(() -> actor.park(future));
  }

  @Override
  default Characters characters() {
    return new CharacterAccess(held());
  }

  @Override
  default Accounts accounts() {
    return new AccountAccess(held());
  }

  @Override
  default <T extends Message> Records.Access<T> records(Records<T> records) {
    GameActor actor = held();
    RecordType<T> type = actor.edition().resolve(records);
    return new RecordAccess<>(actor, type);
  }

  @Override
  default boolean exchange(
      String key, List<? extends Exchange.Party> parties, Consumer<Exchange> change) {
    return Drafts.exchange(held(), key, parties, change);
  }

  private Timer onTurn(Runnable cancel) {
    return () -> {
      actor().strand().checkHeld();
      cancel.run();
    };
  }

  private GameActor held() {
    GameActor actor = actor();
    actor.strand().checkHeld();
    return actor;
  }
}
