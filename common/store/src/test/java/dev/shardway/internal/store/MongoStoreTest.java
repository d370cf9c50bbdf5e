package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.shardway.internal.fixtures.Mongod;
import java.util.List;
import java.util.UUID;
import org.bson.BsonDocument;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class MongoStoreTest extends StoreContract {
  private static Mongod mongod;

  private final String database = UUID.randomUUID().toString();

  @BeforeAll
  static void startServer() {
    mongod = Mongod.start();
  }

  @AfterAll
  static void stopServer() {
    if (mongod != null) {
      mongod.close();
    }
  }

  @Override
  String uri() {
    return mongod.uri(database);
  }

  @Override
  void setStoredFormat(Key key, int format) {
    try (MongoClient client = MongoClients.create(uri())) {
      client
          .getDatabase(database)
          .getCollection(key.collection())
          .updateOne(Filters.eq(key.id()), Updates.set("format", format));
    }
  }

  @Test
  void aTransactionThatItsProcessLeftOpenHoldsNoWriteUpForLong() {
    Document document = Document.create(new Key("things", "locked"), new BsonDocument());
    try (Store store = Stores.open(uri());
        MongoClient dead = MongoClients.create(uri() + "?appName=shardway");
        ClientSession session = dead.startSession()) {
      store.commit(List.of(new Write.Insert(document)));
      session.startTransaction();
      dead.getDatabase(database)
          .getCollection("things")
          .updateOne(session, Filters.eq("locked"), Updates.set("epoch", 9L));

      assertThat(store.commit(List.of(document.save(new BsonDocument())))).isTrue();
      assertThatThrownBy(session::commitTransaction).hasMessageContaining("NoSuchTransaction");
    }
  }

  @Test
  void aWrongReplicaSetIsNamed() {
    assertThatThrownBy(() -> Stores.open(uri() + "?replicaSet=other&serverSelectionTimeoutMS=500"))
        .hasMessageStartingWith("cannot reach MongoDB")
        .hasMessageContaining("replica set \"other\"");
  }

  @Test
  void aStandaloneServerIsRefused() {
    try (Mongod standalone = Mongod.startStandalone()) {
      assertThatThrownBy(() -> Stores.open(standalone.uri("game")))
          .hasMessageContaining("--replSet");
    }
  }
}
