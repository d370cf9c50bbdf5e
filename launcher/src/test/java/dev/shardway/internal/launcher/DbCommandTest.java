package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.cluster.Coordination;
import dev.shardway.internal.cluster.Coordinator;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.CoordinatorConfig;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.fixtures.FreePorts;
import dev.shardway.internal.manager.RunFolder;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Store;
import dev.shardway.internal.store.Stores;
import dev.shardway.internal.store.Write;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbCommandTest {
  private static final Document ADA =
      Document.create(new Key("characters", "1"), BsonDocument.parse("{name: 'Ada'}"));

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @TempDir Path folder;

  @BeforeEach
  void makeAWorld() throws IOException {
    Files.writeString(
        folder.resolve("cluster.yaml"),
        """
        processes:
          - {id: realm-1, role: realm, client: "127.0.0.1:0"}
          - {id: gate-1, role: gate}
          - {id: map-1, role: map}
          - {id: location-1, role: location}
        """);
    try (Store store = Stores.open(storeIn("old"))) {
      store.commit(List.of(new Write.Insert(ADA)));
    }
  }

  @Test
  void movesTheClustersStoreByDefault() {
    String file = folder.resolve("world.jsonl").toString();
    assertThat(db("old", "export", file)).as("%s", err).isZero();
    assertThat(db("new", "import", file)).isZero();
    assertThat(db("new", "import", file)).isEqualTo(1);
    assertThat(db("new", "copy", "--to", storeIn("newer"))).isZero();
    assertThat(db("new", "copy", "--from", storeIn("newer"), "--replace")).isZero();

    assertThat(out.toString()).contains("characters: 1", "Verified 1 documents and 0 counters");
    assertThat(err.toString()).contains("is not empty; add --replace").hasLineCount(1);
    try (Store store = Stores.open(storeIn("new"))) {
      assertThat(store.read(ADA.key())).contains(ADA);
    }
  }

  @Test
  void printsACharactersExchangesNewestFirstAlsoThoseStoredBeforeTheIndex() {
    List<Write> writes = new ArrayList<>();
    writes.add(
        new Write.Insert(
            Document.create(new Key("names", "ada"), BsonDocument.parse("{character: 1}"))));
    for (int i = 0; i < 300; i++) {
      String entry =
          "{time: {$date: %d}, changes: [{character: 9}, {character: %d}]}".formatted(i, i % 2);
      writes.add(
          new Write.Insert(
              Document.create(new Key("audit", "trade " + i), BsonDocument.parse(entry))));
    }
    try (Store store = Stores.open(storeIn("old"))) {
      store.commit(writes);
    }

    assertThat(db("old", "audit", "Ada", "--limit=120")).as("%s", err).isZero();
    assertThat(
            out.toString()
                .lines()
                .map(line -> BsonDocument.parse(line).getString("key").getValue()))
        .isEqualTo(IntStream.range(0, 120).mapToObj(i -> "trade " + (299 - 2 * i)).toList());
    for (String name : List.of("Nobody", "\uFDFA".repeat(64))) {
      assertThat(db("old", "audit", name)).isEqualTo(1);
      assertThat(err.toString()).contains("no character has the name " + name);
    }
  }

  @Test
  void refusesARunningClusterUnlessTold() throws IOException {
    Path file = folder.resolve("world.jsonl");
    try (var _ = new RunFolder(folder.resolve("old")).lock()) {
      assertThat(db("old", "export", file.toString())).isEqualTo(1);
      assertThat(err.toString()).contains("a cluster is running", "--allow-running");
      assertThat(file).doesNotExist();
      assertThat(db("old", "export", file.toString(), "--allow-running")).isZero();
    }
  }

  @Test
  void refusesAProcessThatWasStartedAlone() throws IOException {
    try (var _ = new RunFolder(folder.resolve("old")).lock("map-1")) {
      assertThat(db("old", "copy", "--to", storeIn("new"))).isEqualTo(1);
    }
    assertThat(err.toString()).contains("map-1 is running");
  }

  @Test
  void asksZooKeeperAboutAClusterThatUsesMongoDb() throws IOException {
    Address address = new Address("127.0.0.1", FreePorts.next());
    Files.writeString(
        folder.resolve("cluster.yaml"),
        "coordinator: {listen: \"%s\"}\nstore: {uri: \"mongodb://127.0.0.1:%d/unused\"}\n"
            .formatted(address, FreePorts.next()),
        StandardOpenOption.APPEND);
    String[] copy = {"copy", "--from", storeIn("old"), "--to", storeIn("new")};
    var config =
        new CoordinatorConfig(null, address.toString(), Duration.ofSeconds(10), Duration.ZERO);
    try (var _ = Coordinator.start(address, folder.resolve("zookeeper"));
        Coordination elsewhere = Coordination.connect("shardway", config)) {
      elsewhere
          .membership()
          .publish(
              new Member(1, "map-9", Role.MAP, "b", 1, address, null, 1, Member.State.READY, 0));
      elsewhere.membership().registered().join();
      assertThat(db("old", copy)).isEqualTo(1);
      assertThat(err.toString()).contains("map-9 is running, says ZooKeeper");
    }
    assertThat(db("old", copy)).as("%s", err).isZero();
  }

  @Test
  void showsNoPasswordWhereverTheUriIsPut() {
    // The space makes it malformed, so nothing is contacted.
    String uri = "mongodb://ada:hun@ter 2@";
    assertThat(db("old", "copy", uri)).isEqualTo(2);
    assertThat(db("old", "copy", "--from", "--to=" + uri)).isEqualTo(2);
    assertThat(db("old", "export", uri)).isEqualTo(2);
    assertThat(db("old", "copy", "--to", "env:" + uri)).isEqualTo(2);
    assertThat(db("old", "copy", "--to", uri)).isEqualTo(1);
    assertThat(err.toString()).contains("URI is malformed").doesNotContain("hun", "ter 2");
  }

  private String storeIn(String data) {
    return "sqlite:" + folder.resolve(data).resolve("shardway.db");
  }

  private int db(String data, String... args) {
    Stream<String> cluster =
        Stream.of("--config=" + folder.resolve("cluster.yaml"), "--data=" + folder.resolve(data));
    return Shardway.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(
            Stream.of(Stream.of("db"), Stream.of(args), cluster)
                .flatMap(s -> s)
                .toArray(String[]::new));
  }
}
