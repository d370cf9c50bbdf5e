package dev.shardway.internal.characters;

import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.Chores_Wake;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Chore;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Write;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * Renames and purges characters, and tells who is online, for actors, which may not block. A future
 * fails with a {@link Refusal}. For any thread.
 */
public final class Registry {
  private static final int BACK_OFFICE_NUMBER = 11;

  private final Node node;
  private final CharacterLives lives;

  public Registry(Node node) {
    this.node = node;
    lives = new CharacterLives(node.store(), node.config());
  }

  /** The actor of a Map that runs commands and chores. */
  public static InstanceId backOfficeOf(int incarnation) {
    return InstanceId.wellKnown(incarnation, 0, BACK_OFFICE_NUMBER);
  }

  /** The oldest first, which is the one that does the chores. */
  public static List<InstanceId> backOffices(Membership cluster) {
    return cluster.members(Role.MAP).stream()
        .filter(map -> map.state() == Member.State.READY)
        .map(map -> backOfficeOf(map.incarnation()))
        .toList();
  }

  /** Only hastens what the Map would find by itself. */
  public static void wakeChores(Membership cluster, Errands sender) {
    backOffices(cluster).stream()
        .limit(1)
        .forEach(office -> sender.tell(office, Chores_Wake.getDefaultInstance()));
  }

  public void wakeChores() {
    wakeChores(node.membership(), node.errands());
  }

  public CompletableFuture<Set<UnitId>> online(Set<UnitId> characters) {
    return node.errands().run(() -> new Presence(node).among(characters));
  }

  /** As {@link CharacterNames#checked}, whose first call loads megabytes of tables. */
  public CompletableFuture<String> checkName(String wanted) {
    return node.errands().run(() -> CharacterNames.checked(wanted));
  }

  public CompletableFuture<Boolean> rename(
      CharacterRecord character, Function<BsonDocument, Write> write, String name) {
    return node.errands().run(() -> lives.rename(character, write, name));
  }

  public CompletableFuture<Boolean> purge(Chore chore) {
    return node.errands().run(() -> lives.purge(chore));
  }

  public CompletableFuture<List<Document>> page(
      String collection, @Nullable String after, int limit) {
    return node.errands().run(() -> Errands.await(node.store().page(collection, after, limit)));
  }
}
