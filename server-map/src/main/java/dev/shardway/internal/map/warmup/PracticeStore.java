package dev.shardway.internal.map.warmup;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Documents;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Queries;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.CharacterSummary;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Has a new character of that scene under every key, and forgets each write. */
record PracticeStore(SceneKey scene) implements Documents {
  @Override
  public CompletableFuture<Optional<Document>> read(Key key) {
    long id = Long.parseLong(key.id());
    String name = CharacterRecord.unnamed(id);
    List<Write> creation =
        CharacterRecord.create(
            CharacterSummary.newBuilder().setId(id).setName(name).build(),
            AccountRecord.create(id, name, ""),
            Place.atSpawn(scene, 0));
    return completedFuture(Optional.of(creation.getFirst().document()));
  }

  @Override
  public CompletableFuture<Boolean> write(Write write) {
    return completedFuture(true);
  }

  @Override
  public CompletableFuture<Boolean> commit(List<Write> writes) {
    return completedFuture(true);
  }

  @Override
  public CompletableFuture<Long> next(String counter) {
    throw new UnsupportedOperationException("a practice move takes no number");
  }

  @Override
  public Queries queries() {
    throw new UnsupportedOperationException("a practice move uses no index");
  }
}
