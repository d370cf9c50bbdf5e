package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.shardway.internal.fixtures.Mongod;
import java.util.UUID;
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
