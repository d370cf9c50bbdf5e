package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.shardway.internal.fixtures.Mongod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MongoStoreTest extends IndexContract {
  @TempDir static Path files;
  private static Mongod mongod;

  private final String database = UUID.randomUUID().toString();

  @BeforeAll
  static void startServer() throws Exception {
    makeCertificate("own", "");
    makeCertificate("locked", " -aes256 -pass pass:a+b&c");
    Files.writeString(files.resolve("both.crt"), read("own.crt") + read("locked.crt"));
    // Over TLS it demands a certificate. The other tests do without.
    mongod =
        Mongod.start(
            "--tlsMode=allowTLS",
            "--tlsCertificateKeyFile=" + files.resolve("own.pem"),
            "--tlsCAFile=" + files.resolve("both.crt"));
  }

  private static void makeCertificate(String name, String lock) throws Exception {
    String key = "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out NAME.key" + lock;
    String certificate =
        "req -x509 -key NAME.key -passin pass:a+b&c -subj /CN=NAME -addext"
            + " subjectAltName=IP:127.0.0.1 -out NAME.crt";
    for (String command : List.of(key, certificate)) {
      var openssl = new ProcessBuilder(("openssl " + command).replace("NAME", name).split(" "));
      assertThat(openssl.directory(files.toFile()).start().waitFor()).isZero();
    }
    Files.writeString(files.resolve(name + ".pem"), read(name + ".crt") + read(name + ".key"));
  }

  private static String read(String name) throws IOException {
    return Files.readString(files.resolve(name));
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tls=true&tlsCAFile=@both.crt&tlsCertificateKeyFile=@own.pem",
        "TLSCAFILE=@own.crt&tlsCertificateKeyFile=@locked.pem&tlsCertificateKeyFilePassword=a+b%26c"
      })
  void theUriNamesTheFilesForTls(String options) {
    try (Store secure = Stores.open(withOptions(options))) {
      assertThat(secure.next("over TLS")).isOne();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "tlsCAFile=@locked.crt&tlsCertificateKeyFile=@own.pem, PKIX",
    "tlsCAFile=@own.crt, cannot reach",
    "tlsCAFile=@own.key, own.key",
    "tlsCAFile=@none.crt, none.crt",
    "tlsCertificateKeyFile=@own.crt, PKCS #8",
    "tlsCertificateKeyFile=@locked.pem&tlsCertificateKeyFilePassword=hunter2, with the given"
        + " password"
  })
  void aWrongFileForTlsIsNamed(String options, String cause) {
    assertThat(refusalNaming(cause, withOptions(options + "&serverSelectionTimeoutMS=1000")))
        .isInstanceOf(StoreException.class)
        .hasMessageNotContaining("hunter2");
  }

  /** On a busy machine, the URI's short timeout may end a try before the cause is known. */
  private static Throwable refusalNaming(String cause, String uri) {
    return await()
        .pollDelay(Duration.ZERO)
        .until(
            () -> assertThatThrownBy(() -> Stores.open(uri)).actual(),
            refusal -> refusal.getMessage().contains(cause));
  }

  private String withOptions(String options) {
    return uri() + "?" + options.replace("@", files + "/");
  }

  /** A sharded cluster refuses to make one within a transaction. */
  @Test
  void collectionsAreMadeAheadOfTheirTransactions() {
    Document guild = Document.create(new Key("guilds", "a"), new BsonDocument());
    Document absent = Document.create(new Key("characters", "absent"), new BsonDocument());
    try (Store fresh = Stores.open(uri());
        MongoClient client = MongoClients.create(uri())) {
      var names = client.getDatabase(database).listCollectionNames();
      assertThat(names).contains("accounts", "characters", "names", "audit");
      assertThat(fresh.commit(List.of(new Write.Insert(guild), absent.save(new BsonDocument()))))
          .isFalse();
      assertThat(names).contains("guilds");
    }
  }

  @Test
  void aDocumentThatIsMadeAgainWhileItIsIndexedDoesNotGetItsOldKey() {
    Index byGold = new Index("items", List.of(new Index.Field("gold", new BsonInt32(0), false)));
    Document first = insert(new Key("items", "sword"), gold(1));
    assertThat(commit(new Write.Delete(first))).isTrue();
    Document second = insert(first.key(), gold(2));

    ((MongoIndexes) store.indexes()).addKeys(byGold, List.of(MongoForm.stored(first)));
    store.indexes().build(byGold);

    Range ofTwo = Range.of(byGold, List.of(), new BsonInt32(2), new BsonInt32(2));
    assertThat(store.indexes().find(ofTwo, 2)).containsExactly(second);
  }

  @Test
  void aWrongReplicaSetIsNamed() {
    String uri = uri() + "?replicaSet=other&serverSelectionTimeoutMS=500";
    assertThat(refusalNaming("replica set \"other\"", uri))
        .hasMessageStartingWith("cannot reach MongoDB");
  }

  @Test
  void aStandaloneServerIsRefused() {
    try (Mongod standalone = Mongod.startStandalone()) {
      assertThatThrownBy(() -> Stores.open(standalone.uri("game")))
          .hasMessageContaining("--replSet");
    }
  }
}
