package dev.shardway.internal.game;

import com.google.protobuf.Message;
import dev.shardway.internal.actor.Handlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** What one kind of a game's actors does. It is filled while modules are installed. */
public final class Repertoire<A extends dev.shardway.game.Actor>
    implements dev.shardway.game.Handlers<A> {
  record Periodic(Duration period, Consumer<GameActor> code) {}

  final Handlers<GameActor> handlers = new Handlers<>();
  final List<Periodic> timers = new ArrayList<>();

  private final Class<A> kind;
  private final Installer installer;

  Repertoire(Class<A> kind, Installer installer) {
    this.kind = kind;
    this.installer = installer;
  }

  @Override
  public <M extends Message> Repertoire<A> onMessage(Class<M> type, BiConsumer<A, M> handler) {
    installer.addFileOf(type);
    handlers.onMessage(type, (actor, message) -> handler.accept(faceOf(actor), message));
    return this;
  }

  @Override
  public <M extends Message> Repertoire<A> onRequest(
      Class<M> type, BiFunction<A, M, Message> handler) {
    installer.addFileOf(type);
    handlers.onRequest(type, (actor, request) -> handler.apply(faceOf(actor), request));
    return this;
  }

  @Override
  public <M extends Message> Repertoire<A> onWaitingMessage(
      Class<M> type, BiConsumer<A, M> handler) {
    installer.addFileOf(type);
    handlers.onWaitingMessage(
        type, (actor, message) -> Waiting.run(actor, () -> handler.accept(faceOf(actor), message)));
    return this;
  }

  @Override
  public <M extends Message> Repertoire<A> onWaitingRequest(
      Class<M> type, BiFunction<A, M, Message> handler) {
    installer.addFileOf(type);
    handlers.onWaitingRequest(
        type, (actor, request) -> Waiting.call(actor, () -> handler.apply(faceOf(actor), request)));
    return this;
  }

  @Override
  public Repertoire<A> every(Duration period, Consumer<A> code) {
    installer.checkOpen();
    if (period.toMillis() < 1) {
      throw new IllegalArgumentException("a timer's period must be 1 ms or more, not " + period);
    }
    timers.add(new Periodic(period, actor -> code.accept(faceOf(actor))));
    return this;
  }

  boolean isEmpty() {
    return handlers.isEmpty() && timers.isEmpty();
  }

  private A faceOf(GameActor actor) {
    return kind.cast(actor.face());
  }
}
