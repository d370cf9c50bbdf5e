package dev.shardway.internal.game;

import com.google.protobuf.Message;
import dev.shardway.game.Component;
import dev.shardway.internal.entity.Components;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a game's waiting code: whose it is, and which of the components it read are stale. */
final class Waiting {
  private static final ScopedValue<Waiting> CURRENT = ScopedValue.newInstance();

  private record Read(Components of, String name) {}

  private final GameActor actor;
  private final Set<Read> reads = new HashSet<>();
  private final Set<Read> stale = new HashSet<>();

  /** How many listeners, or the like, are running within the code. They are no part of it. */
  private int guests;

  private Waiting(GameActor actor) {
    this.actor = actor;
  }

  static void run(GameActor actor, Runnable code) {
    ScopedValue.where(CURRENT, new Waiting(actor)).run(code);
  }

  static <T> T call(GameActor actor, Supplier<T> code) {
    return ScopedValue.where(CURRENT, new Waiting(actor)).call(code::get);
  }

  /** Runs code that may not wait, wherever it is called from. */
  static void without(Runnable code) {
    Waiting host = current();
    if (host == null) {
      code.run();
      return;
    }
    host.guests++;
    try {
      code.run();
    } finally {
      host.guests--;
    }
  }

  static <T extends @Nullable Object> T during(GameActor actor, Supplier<T> wait) {
    Waiting own = current();
    if (own == null || own.actor != actor) {
      throw new IllegalStateException(
          "only the waiting code of "
              + actor.name()
              + " may wait on it: use onWaitingRequest, onWaitingMessage or later");
    }
    Map<Read, Optional<Message>> before = new HashMap<>();
    own.reads.forEach(read -> before.put(read, read.of().peek(read.name())));
    try {
      return wait.get();
    } finally {
      before.forEach(
          (read, value) -> {
            if (!value.equals(read.of().peek(read.name()))) {
              own.stale.add(read);
            }
          });
    }
  }

  static void noteRead(Components of, Component<?> component) {
    Waiting own = current();
    if (own != null) {
      own.reads.add(new Read(of, component.name()));
    }
  }

  static void checkFresh(Components of, Component<?> component) {
    Waiting own = current();
    if (own != null && own.stale.contains(new Read(of, component.name()))) {
      throw new ConcurrentModificationException(
          "component "
              + component
              + " changed while the handler waited, after it was read: use update");
    }
  }

  private static @Nullable Waiting current() {
    return CURRENT.isBound() && CURRENT.get().guests == 0 ? CURRENT.get() : null;
  }
}
