package dev.shardway.internal.game;

import dev.shardway.internal.records.Names;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import java.util.Optional;
import java.util.function.Function;

/** Looks a name up that may be any text, such as what a player has typed. */
final class NameSearch {
  private NameSearch() {}

  /** It waits. */
  static Optional<Document> find(GameActor actor, String name, Function<String, Key> keyOf) {
    return actor.waitFor(
        () -> Names.keyIfAny(name, keyOf).flatMap(key -> actor.askStore(store -> store.read(key))));
  }
}
