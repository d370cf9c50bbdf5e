package dev.shardway.internal.game;

import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import java.util.Optional;
import java.util.function.Function;

/** Looks a name up that may be any text, such as what a player has typed. */
final class NameSearch {
  /** No account's or character's name is near this long, and a longer one is slow to fold. */
  private static final int MAX_NAME = 100;

  private NameSearch() {}

  /** It waits. */
  static Optional<Document> find(GameActor actor, String name, Function<String, Key> keyOf) {
    return actor.waitFor(
        () -> keyIfAny(name, keyOf).flatMap(key -> actor.askStore(store -> store.read(key))));
  }

  private static Optional<Key> keyIfAny(String name, Function<String, Key> keyOf) {
    try {
      return name.length() > MAX_NAME ? Optional.empty() : Optional.of(keyOf.apply(name));
    } catch (IllegalArgumentException _) {
      // Folding has made it too long for a key, or it is no Unicode. So nobody has that name.
      return Optional.empty();
    }
  }
}
