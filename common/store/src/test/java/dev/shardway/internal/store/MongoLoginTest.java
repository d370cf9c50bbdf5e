package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.internal.fixtures.Mongod;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.bson.BsonDocument;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A MongoDB that demands a login, whose user has no more than the role that the manual names. */
class MongoLoginTest {
  private static final String ALICE = "alice:hunter2%40%2F@";

  @TempDir static Path folder;
  private static Mongod mongod;

  @BeforeAll
  static void start() throws IOException {
    mongod = Mongod.startWithUser("game", "alice", "hunter2@/", folder);
  }

  @AfterAll
  static void stop() {
    if (mongod != null) {
      mongod.close();
    }
  }

  @Test
  void readWriteIsEnoughToPlayBackUpAndRestore() {
    String uri = uri(ALICE, "game");
    try (Store store = Stores.open(uri)) {
      assertThat(store.next("ids")).isPositive();
      assertThat(store.commit(List.of(insert("a"), insert("b")))).isTrue();
      assertThat(store.writeEach(List.of(insert("b"), insert("c")))).containsExactly(false, true);
    }
    Path file = folder.resolve("world.jsonl");
    Worlds.exportTo(file, uri, new Worlds.Options(false, true, Set.of()));
    Worlds.importFrom(file, uri, new Worlds.Options(true, false, Set.of()));

    try (Store store = Stores.open(uri)) {
      assertThat(store.read(new Key("characters", "c"))).isPresent();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "alice:hunter2@, game, refused the login",
    "'', game, requires authentication",
    ALICE + ", other, not authorized on other"
  })
  void aRefusalNamesItsCauseAndNoPassword(String login, String database, String cause) {
    assertThatThrownBy(() -> Stores.open(uri(login, database)))
        .hasMessageContaining(cause)
        .satisfies(error -> assertThat(error + " " + error.getCause()).doesNotContain("hunter2"));
  }

  private static String uri(String login, String database) {
    return mongod.uri(database).replace("//", "//" + login) + "?authSource=admin";
  }

  private static Write insert(String id) {
    return new Write.Insert(Document.create(new Key("characters", id), new BsonDocument()));
  }
}
