package dev.shardway.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.shardway.internal.fixtures.Mongod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorldsTest {
  enum Kind {
    SQLITE,
    MONGO
  }

  private static final Worlds.Options PLAIN = new Worlds.Options(false, false, Set.of());
  private static final Worlds.Options REPLACE = new Worlds.Options(true, false, Set.of());
  private static final BsonDocument TYPES =
      BsonDocument.parse(
          """
          {int: 1, long: NumberLong(1), double: 1.0, zero: -0.0, nan: NaN, text: "狼\\n\\u0000\\"[😀",
           decimal: NumberDecimal("1.50"), date: {$date: {$numberLong: "-1"}}, null: null,
           bytes: BinData(128, "AAE="), id: ObjectId("0123456789abcdef01234567"), min: MinKey(),
           time: Timestamp(0, 0), regex: /a/i, "a.b": [[], {}, true]}
          """);

  /** Bodies that would read back from JSON as something else. */
  private static final List<BsonDocument> NOT_JSON =
      List.of(
          new BsonDocument("at", new BsonDocument("$numberLong", new BsonString("5"))),
          new BsonDocument("at", new BsonDocument("$date", new BsonString("never"))),
          new BsonDocument("nan", new BsonDouble(Double.longBitsToDouble(0x7ff8000000000123L))));

  private static final Document HERO =
      new Document(new Key("characters", "1"), 7, 1L << 40, Long.MIN_VALUE + 1, TYPES);

  private static Mongod mongod;

  @TempDir Path folder;

  @AfterAll
  static void stopServer() {
    if (mongod != null) {
      mongod.close();
    }
  }

  @Test
  void aWorldComesThroughEveryKindOfMoveUnchanged() throws IOException {
    List<Document> documents = new ArrayList<>(List.of(HERO));
    for (String id : List.of("", "A", "a", "$x", "\uFFFD", "😀", "__importing")) {
      documents.add(Document.create(new Key("Guilds-2", id), new BsonDocument()));
    }
    NOT_JSON.forEach(
        body -> documents.add(Document.create(new Key("odd", "" + documents.size()), body)));
    BsonDocument large = new BsonDocument("b", new BsonBinary(new byte[5 << 20]));
    documents.add(Document.create(new Key("odd", "large"), large));
    String first = world(Kind.SQLITE, documents);
    String second = empty(Kind.MONGO);
    String third = empty(Kind.SQLITE);
    String fourth = empty(Kind.MONGO);
    Path file = folder.resolve("world.jsonl");

    Tally tally = Worlds.copy(first, second, PLAIN);
    assertThat(Worlds.exportTo(file, second, PLAIN)).isEqualTo(tally);
    assertThat(Worlds.importFrom(file, third, PLAIN)).isEqualTo(tally);
    assertThat(Worlds.importFrom(file, fourth, PLAIN)).isEqualTo(tally);

    assertThat(tally.collections()).isEqualTo(Map.of("Guilds-2", 7L, "characters", 1L, "odd", 4L));
    assertThat(Files.readAllLines(file)).filteredOn(line -> line.contains("\"bson\"")).hasSize(3);
    for (String uri : List.of(second, third, fourth)) {
      try (Store store = Stores.open(uri)) {
        for (Document document : documents) {
          assertThat(bytes(store.read(document.key()).orElseThrow())).isEqualTo(bytes(document));
          assertThat(store.read(document.key())).contains(document);
        }
        assertThat(store.next("ids")).isEqualTo(3);
      }
    }
  }

  @Test
  void theFormatStaysAsDocumented() throws IOException {
    BsonDocument body = BsonDocument.parse("{name: 'Ada', gold: NumberLong(120)}");
    Document ada = new Document(new Key("characters", "1"), 2, 9, 0, body);
    assertThat(Files.readString(export(world(Kind.SQLITE, List.of(ada)))))
        .isEqualTo(
            """
            {"shardway-export": 1}
            {"collection": "characters", "id": "1", "epoch": 2, "revision": 9, "owner": "0", "body": {"name": "Ada", "gold": {"$numberLong": "120"}}}
            {"counter": "ids", "value": 2}
            {"end": {"collections": {"characters": 1}, "counters": 1, "sha256": "ca3993db6e8f6fdba42e287f163be725bcb8a0ec14706f0b12817207b0f6601f"}}
            """);
  }

  @Test
  void anExportThatIsCutOrChangedAnywhereIsRefusedBeforeTheTargetIsTouched() throws IOException {
    String text = Files.readString(export(world(Kind.SQLITE, List.of(HERO))));
    Path file = folder.resolve("damaged.jsonl");
    String target = "sqlite:" + folder.resolve("target.db");
    Map<String, String> complaints = new LinkedHashMap<>();
    for (int length = 22; length < text.length() - 1; length++) {
      if (!Character.isLowSurrogate(text.charAt(length))) {
        complaints.put(text.substring(0, length), "is cut short");
      }
    }
    complaints.put("", "is empty");
    complaints.put("id,name\n", "is not a Shardway export");
    complaints.put(text.replace("export\": 1", "export\": 2"), "upgrade Shardway");
    complaints.put(text.replace("\"epoch\": 7", "\"epoch\": 8"), "damaged or edited");
    complaints.put(text.replace("\"double\": 1.0", "\"double\": 1"), "damaged or edited");
    complaints.put(text.replaceFirst("\\{\"counter.*\n", ""), "damaged or edited");
    complaints.put(text.replace("\"epoch\"", "\"age\""), "damaged at line 2");
    complaints.put(text.replace("[[]", "[".repeat(100_000)), "line 2: it nests too deeply");
    complaints.put(text + text, "line 5: it comes after the export's end");

    for (Map.Entry<String, String> complaint : complaints.entrySet()) {
      Files.writeString(file, complaint.getKey());
      assertThatThrownBy(() -> Worlds.importFrom(file, target, REPLACE))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining(complaint.getValue());
    }
    assertThat(folder.resolve("target.db")).doesNotExist();

    Files.writeString(file, "\uFEFF" + text.replace("\n", "\r\n\r\n"));
    assertThat(Worlds.importFrom(file, target, PLAIN).documents()).isEqualTo(1);
  }

  @Test
  void anExportOverwritesOnlyAnExportAndOnlyIfTold() throws IOException {
    String uri = world(Kind.SQLITE, List.of(HERO));
    Path file = export(uri);
    Path database = Path.of(uri.substring("sqlite:".length()));

    assertThatThrownBy(() -> Worlds.exportTo(file, uri, PLAIN)).hasMessageContaining("--replace");
    assertThatThrownBy(() -> Worlds.exportTo(database, uri, REPLACE))
        .hasMessageContaining("is not an export");
    Worlds.exportTo(file, world(Kind.SQLITE, many(2)), REPLACE);
    assertThat(Files.readAllLines(file)).hasSize(5);
    assertThat(folder).isDirectoryNotContaining("glob:**.part");
  }

  @ParameterizedTest
  @EnumSource
  void aTargetThatHoldsAWorldIsReplacedOnlyIfTold(Kind kind) {
    String source = world(Kind.SQLITE, List.of(HERO));
    String target = world(kind, many(1100));

    assertThatThrownBy(() -> Worlds.copy(source, target, PLAIN)).hasMessageContaining("not empty");
    assertThatThrownBy(() -> Worlds.copy(empty(kind), target, REPLACE))
        .hasMessageMatching(".*(holds no Shardway world|there is no SQLite file).*");
    String alias =
        target.replace("127.0.0.1", "localhost").replace(folder.toString(), folder + "/.");
    assertThatThrownBy(() -> Worlds.copy(target, alias, REPLACE)).hasMessageContaining("are both");
    assertThat(tally(target).documents()).isEqualTo(1100);

    Worlds.copy(source, target, REPLACE);
    assertThat(tally(target)).isEqualTo(tally(source));
  }

  /** Imports until a batch is stored, says so, and waits to be killed. */
  static final class StalledImport {
    public static void main(String[] args) {
      ExportFile file = new ExportFile(Path.of(args[0]));
      Entry.Source stalling =
          visitor ->
              file.read(
                  entry -> {
                    if (entry instanceof Entry.Counter) {
                      System.out.println("stalled");
                      while (true) {
                        LockSupport.park();
                      }
                    }
                    visitor.accept(entry);
                  });
      Worlds.fill(Stores.openTarget(args[1], PLAIN), stalling, Tally.of(file), false);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aKilledImportCannotBeUsedUntilItIsRepeated(Kind kind) throws IOException {
    Path file = export(world(Kind.SQLITE, many(1100)));
    String target = empty(kind);
    try (Jvms importer = new Jvms(1, StalledImport.class, file.toString(), target)) {
      assertThat(importer.nextLines()).containsExactly("stalled");
    }

    assertThat(tally(target).documents()).isEqualTo(1000);
    assertThatThrownBy(() -> Stores.open(target)).hasMessageContaining("did not finish");
    assertThatThrownBy(() -> export(target)).hasMessageContaining("did not finish");
    assertThatThrownBy(() -> Worlds.importFrom(file, target, PLAIN))
        .hasMessageContaining("did not finish");

    assertThat(Worlds.importFrom(file, target, REPLACE).documents()).isEqualTo(1100);
    Stores.open(target).close();
  }

  @ParameterizedTest
  @EnumSource
  void aChangingSourceIsRefusedUnlessItIsReadAsASnapshot(Kind kind) {
    String uri = world(kind, List.of(HERO));
    String target = empty(Kind.SQLITE);
    try (Store cluster = Stores.open(uri);
        WholeStore plain = Stores.openSource(uri, PLAIN);
        WholeStore live = Stores.openSource(uri, new Worlds.Options(false, true, Set.of()));
        WholeStore filled = Stores.openTarget(target, PLAIN)) {
      Tally before = Tally.of(live);
      cluster.commit(List.of(HERO.save(new BsonDocument()), new Write.Insert(many(1).getFirst())));

      assertThatThrownBy(() -> Worlds.fill(filled, plain, before, false))
          .hasMessageContaining("changed while it was read");
      assertThatThrownBy(() -> Stores.open(target)).hasMessageContaining("did not finish");
      Worlds.fill(filled, live, before, true);
    }
    try (Store copy = Stores.open(target)) {
      assertThat(copy.read(HERO.key())).contains(HERO);
    }
  }

  @Test
  void aTargetThatReadsBackDifferentlyStaysUnfinished() {
    String uri = empty(Kind.SQLITE);
    ExportFile file = new ExportFile(export(world(Kind.SQLITE, List.of(HERO))));
    try (Store stray = Stores.open(uri);
        WholeStore target = Stores.openTarget(uri, PLAIN)) {
      Entry.Source disturbed =
          visitor -> {
            file.read(visitor);
            stray.next("incarnations");
          };
      assertThatThrownBy(() -> Worlds.fill(target, disturbed, Tally.of(file), false))
          .hasMessageContaining("but read back 1 documents and 2 counters");
    }
    assertThatThrownBy(() -> Stores.open(uri)).hasMessageContaining("did not finish");
  }

  @Test
  void whatIsNotShardwaysIsNeitherLostNorDeleted() {
    String uri = world(Kind.MONGO, List.of(HERO));
    String other = world(Kind.SQLITE, many(1));
    inMongo(uri, game -> game.getCollection("orders").insertOne(new org.bson.Document("sum", 5)));

    assertThatThrownBy(() -> export(uri)).hasMessageContainingAll("\"orders\"", "--skip");
    assertThatThrownBy(() -> Worlds.copy(other, uri, REPLACE)).hasMessageContaining("\"orders\"");
    Worlds.Options skipping = new Worlds.Options(true, false, Set.of("orders"));
    Worlds.copy(other, uri, skipping);
    inMongo(uri, game -> assertThat(game.getCollection("orders").countDocuments()).isEqualTo(1));

    for (var change : Map.of("note", "would be lost", "format", "upgrade Shardway").entrySet()) {
      Worlds.copy(other, uri, skipping);
      inMongo(
          uri,
          game ->
              game.getCollection("items")
                  .updateMany(Filters.empty(), Updates.set(change.getKey(), 2)));
      assertThatThrownBy(() -> Worlds.copy(uri, other, skipping))
          .hasMessageContainingAll("items/0", change.getValue());
    }
  }

  private static void inMongo(String uri, Consumer<MongoDatabase> work) {
    try (MongoClient client = MongoClients.create(uri)) {
      work.accept(client.getDatabase(new ConnectionString(uri).getDatabase()));
    }
  }

  private String empty(Kind kind) {
    String name = UUID.randomUUID().toString();
    if (kind == Kind.SQLITE) {
      return "sqlite:" + folder.resolve(name);
    }
    mongod = mongod == null ? Mongod.start() : mongod;
    return mongod.uri(name);
  }

  private String world(Kind kind, List<Document> documents) {
    String uri = empty(kind);
    try (Store store = Stores.open(uri)) {
      store.writeEach(documents.stream().<Write>map(Write.Insert::new).toList());
      store.next("ids");
      store.next("ids");
    }
    return uri;
  }

  private static List<Document> many(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> Document.create(new Key("items", "" + i), new BsonDocument("n", new BsonInt32(i))))
        .toList();
  }

  private Path export(String uri) {
    Path file = folder.resolve(UUID.randomUUID() + ".jsonl");
    Worlds.exportTo(file, uri, PLAIN);
    return file;
  }

  private static Tally tally(String uri) {
    try (WholeStore store = Stores.openSource(uri, PLAIN)) {
      return Tally.of(store);
    }
  }

  private static byte[] bytes(Document document) {
    return Bodies.bytes(Bodies.encode(new Write.Insert(document)).document());
  }
}
