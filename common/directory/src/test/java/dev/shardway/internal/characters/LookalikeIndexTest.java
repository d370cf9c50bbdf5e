package dev.shardway.internal.characters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.game.UnitId;
import dev.shardway.internal.fixtures.Mongod;
import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.internal.store.AsyncStore;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Store;
import dev.shardway.internal.store.Stores;
import dev.shardway.internal.store.Worlds;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.CharacterSummary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookalikeIndexTest {
  @TempDir Path folder;

  /** A store, as a Gate that has just started sees it. */
  private static final class World implements AutoCloseable {
    final Store store;
    final AsyncStore async;
    final LookalikeIndex index;

    World(String uri) {
      store = Stores.open(uri);
      async = new AsyncStore(store);
      index = new LookalikeIndex(async, Duration.ZERO);
    }

    /** As a build without the index makes it. */
    List<Write> unindexed(long id, String name) {
      return new ArrayList<>(
          CharacterRecord.create(
              CharacterSummary.newBuilder().setId(id).setName(name).build(),
              AccountRecord.create(1, "a", "hash"),
              Place.atSpawn(SceneKey.line(1, 0), 0)));
    }

    List<Write> creation(long id, String name) {
      List<Write> writes = unindexed(id, name);
      writes.addAll(index.claim(name, new UnitId(id)));
      return writes;
    }

    void create(long id, String name) {
      assertThat(store.commit(creation(id, name))).isTrue();
    }

    void delete(long id, String name, boolean fromIndexToo) {
      UnitId unit = new UnitId(id);
      List<Write> writes = new ArrayList<>(fromIndexToo ? index.release(name, unit) : List.of());
      writes.add(new Write.Delete(store.read(CharacterRecord.key(unit)).orElseThrow()));
      writes.add(new Write.Delete(store.read(CharacterRecord.nameKey(name)).orElseThrow()));
      assertThat(store.commit(writes)).isTrue();
    }

    void assertTaken(String name) {
      assertThatThrownBy(() -> creation(9999, name)).hasMessageContaining("looks like");
    }

    @Override
    public void close() {
      async.close();
      store.close();
    }
  }

  @Test
  void namesFromBeforeTheIndexAreAllKeptAndGuardedOnBothStoresAndThroughEveryMove() {
    Worlds.Options options = new Worlds.Options(false, false, Set.of());
    try (World old = new World(sqlite("old"))) {
      old.store.commit(old.unindexed(1, "Paul"));
      old.store.commit(old.unindexed(2, "PauI"));
      old.store.commit(old.unindexed(3, "\ufdfa".repeat(20)));
    }
    try (Mongod mongod = Mongod.start()) {
      Worlds.copy(sqlite("old"), mongod.uri("world"), options);
      try (World world = new World(mongod.uri("world"))) {
        assertThatThrownBy(() -> world.create(4, "Ada")).hasMessageContaining("being indexed");
        world.index.fill();
        world.assertTaken("Pau1");
        world.create(4, "D’Arvel");
      }
      Worlds.exportTo(folder.resolve("world.jsonl"), mongod.uri("world"), options);
    }
    Worlds.importFrom(folder.resolve("world.jsonl"), sqlite("new"), options);
    try (World world = new World(sqlite("new"))) {
      assertThat(world.index.release("D’Arvel", new UnitId(4))).hasSize(2);
      world.index.fill();
      world.assertTaken("D'Arvel");
      world.delete(1, "Paul", true);
      world.assertTaken("Paul");
      world.delete(2, "PauI", true);
      world.create(5, "Pau1");
    }
  }

  @Test
  void catchesUpWithWhatABuildWithoutTheIndexDid() {
    try (World world = new World(sqlite("world"))) {
      world.index.fill();
      world.create(1, "Bill");
      world.delete(1, "Bill", false);
      world.store.commit(world.unindexed(2, "İnciser"));
    }
    try (World world = new World(sqlite("world"))) {
      world.index.fill();
      world.create(3, "BiII");
      world.assertTaken("Bill");
      world.assertTaken("inciser");
    }
  }

  @Test
  void aFormerNameThatIsStillListedHoldsNothingBack() {
    try (World world = new World(sqlite("world"))) {
      world.index.fill();
      world.create(1, "Bill");
      Document stored = world.store.read(CharacterRecord.key(new UnitId(1))).orElseThrow();
      world.store.commit(List.of(stored.save(new CharacterRecord(stored).bodyNamed("Ada"))));

      world.create(2, "BiII");

      world.assertTaken("Bi11");
    }
  }

  @Test
  void twoGatesFillAtOnce() {
    try (World one = new World(sqlite("world"));
        World other = new World(sqlite("world"))) {
      List<Write> writes = new ArrayList<>();
      for (int i = 1; i <= 150; i++) {
        writes.addAll(one.unindexed(i, "Bob" + i));
        writes.addAll(one.unindexed(1000 + i, "B0b" + i));
      }
      one.store.commit(writes);
      var filling = CompletableFuture.runAsync(other.index::fill);
      one.index.fill();
      filling.join();
      for (int i = 1; i <= 150; i++) {
        assertThat(one.index.release("Bob" + i, new UnitId(i)))
            .hasSize(2)
            .allMatch(Write.Update.class::isInstance, "leaves the other character listed");
      }
    }
  }

  @Test
  void ofTwoClaimsAtOnceOneCommitsAlsoOverALeftEntry() {
    try (World world = new World(sqlite("world"))) {
      world.index.fill();
      List<Write> slow = world.creation(1, "Bill");
      world.create(2, "BiII");
      assertThat(world.store.commit(slow)).isFalse();

      world.delete(2, "BiII", false);
      slow = world.creation(3, "Bi11");
      world.create(4, "Bill");
      world.delete(4, "Bill", true);
      world.create(5, "Bill");
      assertThat(world.store.commit(slow)).isFalse();
    }
  }

  private String sqlite(String name) {
    return "sqlite:" + folder.resolve(name + ".db");
  }
}
