package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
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

  @Test
  void aTransactionThatItsProcessLeftOpenHoldsNoWriteUpForLong() {
    String uri = uri(ALICE, "game");
    Document document = Document.create(new Key("locks", "locked"), new BsonDocument());
    try (Store store = Stores.open(uri);
        MongoClient dead =
            MongoClients.create(uri + (uri.contains("?") ? "&" : "?") + "appName=shardway");
        ClientSession session = dead.startSession()) {
      store.commit(List.of(new Write.Insert(document)));
      session.startTransaction();
      dead.getDatabase("game")
          .getCollection("locks")
          .updateOne(session, Filters.eq("locked"), Updates.set("epoch", 9L));

      assertThat(store.commit(List.of(document.save(new BsonDocument())))).isTrue();
      assertThatThrownBy(session::commitTransaction).hasMessageContaining("NoSuchTransaction");
    }
  }
}
