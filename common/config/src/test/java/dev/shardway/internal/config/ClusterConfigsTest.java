package dev.shardway.internal.config;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterConfigsTest {
  private static final String TWO_HOSTS =
      """
      name: live
      secret: 0123456789abcdef
      coordinator: {connect: "zk1:2181, zk2:2181/game/", session-timeout: 1.5s, grace: 1m}
      store: {uri: "mongodb://user:hunter2@db:27017/game?tlsCertificateKeyFilePassword=hunter2"}
      processes:
        - &gate
          id: gate-1
          role: gate
          host: a
          inner: 10.0.0.1:7000
          client: {listen: "0.0.0.0:7001", advertise: play.example.com}
          threads: 4
          jvm-options: [-Xmx2g]
        - {<<: *gate, id: gate-2, host: b, inner: "[fd00::2]:7000"}
      maps:
        - {name: cave, navmesh: cave.obj, spawn: [1, 2.5, -3]}
      world: {tick: 20ms, view-radius: 55.5, autosave: 2s, free-transfer: yes}
      limits: {login-timeout: 3s, messages-per-second: 0, message-burst: 7, send-buffer: 128KiB}
      accounts: {password-hash: {memory: 1MiB, iterations: 3, concurrency: 4}}
      logging: {level: WARN, levels: {a.b: debug}, file-size: 1MiB, keep-files: 2}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeNavmesh() throws IOException {
    Files.createFile(folder.resolve("cave.obj"));
  }

  private ClusterConfig parse(String yaml) {
    return ClusterConfigs.parse("c.yaml", yaml, folder, folder.resolve("data"), Map.of());
  }

  @Test
  void readsEveryKey() {
    ClusterConfig config = parse(TWO_HOSTS);

    assertThat(config.name()).isEqualTo("live");
    assertThat(config.secret().bytes()).asString().isEqualTo("0123456789abcdef");
    assertThat(config.coordinator())
        .isEqualTo(
            new CoordinatorConfig(
                null, "zk1:2181,zk2:2181/game", Duration.ofMillis(1500), Duration.ofMinutes(1)));
    Endpoint client =
        new Endpoint(new Address("0.0.0.0", 7001), new Address("play.example.com", 7001));
    assertThat(config.process("gate-2"))
        .isEqualTo(
            new ProcessConfig(
                "gate-2",
                Role.GATE,
                "b",
                Endpoint.of(new Address("fd00::2", 7000)),
                client,
                null,
                null,
                4,
                List.of("-Xmx2g")));
    assertThat(config.maps())
        .containsExactly(
            new MapConfig(
                "cave", folder.resolve("cave.obj").toString(), List.of(1f, 2.5f, -3f), 0));
    assertThat(config.world())
        .isEqualTo(
            new WorldConfig(
                Duration.ofMillis(20),
                55.5f,
                Duration.ofSeconds(2),
                true,
                1000,
                32 << 10,
                200,
                Duration.ofSeconds(30),
                Duration.ofSeconds(60),
                Duration.ofMinutes(2),
                Map.of()));
    assertThat(config.limits()).isEqualTo(new Limits(Duration.ofSeconds(3), 0, 7, 128 << 10));
    assertThat(config.passwords()).isEqualTo(new PasswordConfig(1024, 3, 4, false));
    assertThat(config.logging())
        .isEqualTo(new LoggingConfig("warn", Map.of("a.b", "debug"), 1 << 20, 2));
    assertThat(config.toString())
        .contains("mongodb://db:27017/game")
        .doesNotContain("hunter2", "0123456789abcdef");
    assertThatThrownBy(() -> config.process("x")).hasMessageContaining("gate-1, gate-2");
  }

  @Test
  void developmentNeedsNoFileAndCreatesNothing() {
    Path data = folder.resolve("data");
    ClusterConfig config = ClusterConfigs.development(data, Map.of());

    assertThat(config.processes())
        .extracting(ProcessConfig::id)
        .containsExactly("realm-1", "gate-1", "map-1", "location-1");
    assertThat(config.process("realm-1").client().advertise()).hasToString("127.0.0.1:10002");
    assertThat(config.store().uri()).isEqualTo("sqlite:" + data.resolve("shardway.db"));
    assertThat(config.maps()).isEmpty();
    assertThat(config.world().lineCapacity()).isEqualTo(500);
    assertThat(config.world().freeTransfer()).isTrue();
    assertThat(config.passwords().createAccountsAtLogin()).isTrue();
    assertThat(config.addressLimits())
        .isEqualTo(new AddressLimits(0, 0, 0, 0, Duration.ofMinutes(5)));
    assertThat(data).doesNotExist();
  }

  @Test
  void trustedProxiesAreAddressesOrSubnets() {
    List<Subnet> trusted =
        parse("clients: {trusted-proxies: [10.0.0.5, 192.168.2.0/23, 'fd00::/8']}")
            .clientTransport()
            .trustedProxies();
    Predicate<String> isTrusted =
        ip -> trusted.stream().anyMatch(subnet -> subnet.contains(InetAddress.ofLiteral(ip)));

    assertThat(isTrusted)
        .accepts("10.0.0.5", "192.168.3.255", "fdff::1")
        .rejects("10.0.0.4", "192.168.4.0", "fe00::1", "253.0.0.1", "::10.0.0.5");
    for (String wrong : List.of("lb.example", "10.0.1", "10.0.0.0/33", "0.0.0.0/0", "::1/", "/")) {
      assertThatThrownBy(() -> parse("clients: {trusted-proxies: ['" + wrong + "']}"))
          .hasMessageContaining("clients.trusted-proxies[0]: expected an IP address or a subnet");
    }
  }

  @Test
  void outsideDevelopmentNoSecretIsGenerated() {
    ClusterConfig config = parse("name: a");

    assertThat(ConfigReport.warnings(config)).singleElement().asString().contains("a secret");
    assertThatThrownBy(config.secret()::bytes).hasMessageContaining("set SHARDWAY_SECRET");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void readsTablesAndAdmission() {
    String clients =
        "clients: {oldest-level: 1, patch-url: 'https://cdn.example.com/a', oldest-release: 7}\n";
    ClusterConfig config =
        parse(clients + "accounts: {registration: false, character-slots: 2}\ntables: .");

    assertThat(config.admission())
        .isEqualTo(new Admission(1, "https://cdn.example.com/a", 7, false, 2));
    assertThat(config.tables()).isEqualTo(folder);
    assertThatThrownBy(() -> parse("tables: gone")).hasMessageContaining("there is no folder");
    assertThatThrownBy(() -> parse("tables: .\nmaps: [{name: a, navmesh: 'builtin:town'}]"))
        .hasMessageContaining("not both");
    assertThatThrownBy(() -> parse("clients: {patch-url: cdn.example.com}"))
        .hasMessageContaining("http://");
  }

  @Test
  void aPatchServesItsOwnFolderOrOneInTheData() {
    ClusterConfig config =
        parse(
            """
            processes:
              - {id: a, role: patch}
              - {id: b, role: patch, client: "127.0.0.1:8081", releases: site}
            """);

    assertThat(config.process("a").releases()).isEqualTo(folder.resolve("data/releases"));
    assertThat(config.process("b").releases()).isEqualTo(folder.resolve("site"));
    assertThat(config.process("b").client().advertise()).hasToString("127.0.0.1:8081");
    assertThatThrownBy(() -> parse("processes: [{id: g, role: gate, releases: site}]"))
        .hasMessageContaining("processes[0].releases: only a patch");
  }

  @Test
  void theEnvironmentOverridesTheFile() {
    var env =
        Map.of(
            "SHARDWAY_SECRET", "from-the-environment", "SHARDWAY_STORE_URI", "mongodb://other/x");
    ClusterConfig config = ClusterConfigs.parse("c.yaml", TWO_HOSTS, folder, folder, env);

    assertThat(config.secret().bytes()).asString().isEqualTo("from-the-environment");
    assertThat(config.store().uri()).isEqualTo("mongodb://other/x");
    assertThatThrownBy(() -> ClusterConfigs.development(folder, Map.of("SHARDWAY_SECRET", "short")))
        .hasMessage("SHARDWAY_SECRET: expected at least 16 characters");
  }

  @Test
  void aZooKeeperPasswordComesFromTheEnvironmentAndIsNotShown() {
    String yaml = "coordinator: {connect: 'zk:2181', user: game, password: other}";
    var env = Map.of("SHARDWAY_COORDINATOR_PASSWORD", "hunter2");
    ClusterConfig config = ClusterConfigs.parse("c.yaml", yaml, folder, folder, env);

    assertThat(config.coordinator().login().password().bytes()).asString().isEqualTo("hunter2");
    assertThat(config + " " + ConfigReport.settings(config))
        .contains("coordinator.user: game")
        .doesNotContain("hunter2");
  }

  @Test
  void racingReadersAgreeOnOnePrivateSecret() throws IOException {
    Set<String> secrets =
        IntStream.range(0, 16)
            .parallel()
            .mapToObj(_ -> new String(parse("development: true").secret().bytes(), UTF_8))
            .collect(Collectors.toSet());

    Path file = folder.resolve("data/secret");
    assertThat(secrets).containsExactly(Files.readString(file).strip());
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          view-radius: 55.5 | viewRadius: 5 | 17: world.viewRadius: unknown key; did you mean "view-radius"?
          name: live | zzzzzz: 1 | 1: zzzzzz: unknown key; expected one of name, development
          name: live | clients: {tls: {certificate: a}} | 1: clients.tls.key: expected a PEM file
          name: live | clients: {tls: {certificate: a, key: -----hunter2}} | 1: clients.tls.key: expected a PEM file
          name: live | links: {tls: {certificate: a, key: b}} | 1: links.tls.authority: expected a PEM file
          name: live | name: mongodb://user:hunter2@db | 1: name: expected a name
          name: live | clients: {patch-url: "https://u:hunter2@cdn"} | 1: clients.patch-url: expected an http
          zk1:2181 | user:hunter2@zk1:2181 | 3: coordinator.connect: expected ZooKeeper servers
          grace: 1m | password: hunter2 | 3: coordinator.password: a password needs coordinator.user
          grace: 1m | user: game | 3: coordinator.user: expected its password
          grace: 1m | user: "game:hunter2" | 3: coordinator.user: expected the name alone
          connect: "zk1:2181, zk2:2181/game/" | password: hunter2 | 3: coordinator.password: the embedded ZooKeeper has no users
          advertise: play.example.com | advertise: "[::]" | 11: processes[0].client.advertise: nobody can connect to ::
          ', advertise: play.example.com' | '' | 11: processes[0].client.advertise: nobody can connect to 0.0.0.0
          name: live | secret: hunter2 | 2: secret: duplicate key; it is also on line 1
          tick: 20ms | tick: 20 | 17: world.tick: expected a time with its unit
          threads: 4 | monitor: 0.0.0.0:7000 | 12: processes[0].monitor: duplicate listen address
          threads: 4 | monitor: 9100 | 12: processes[0].monitor: expected host:port
          threads: 4 | threads: 65 | 12: processes[0].threads: expected a whole number from 1 to 64
          threads: 4 | threads: | 12: processes[0].threads: expected a whole number
          role: gate | role: gates | 8: processes[0].role: expected one of realm, gate
          id: gate-2 | id: GATE-1 | 14: processes[1].id: duplicate id
          id: gate-2 | id: ../x | 14: processes[1].id: expected a name
          id: gate-2 | id: coordinator | 14: processes[1].id: the id "coordinator" is reserved
          host: b | host: a | 11: processes[1].client: duplicate listen address
          10.0.0.1:7000 | 0.0.0.0:7000 | 10: processes[0].inner: nobody can connect to 0.0.0.0
          10.0.0.1:7000 | 127.0.0.1:7000 | 10: processes[0].inner: expected an address that the other
          10.0.0.1:7000 | 10.0.0.1:70000 | 10: processes[0].inner: expected host:port
          10.0.0.1:7000 | 10.0.0.256:1 | 10: processes[0].inner: expected host:port
          cave.obj | gone.obj | 16: maps[0].navmesh: there is no file
          2.5, -3 | 2.5 | 16: maps[0].spawn: expected [x, y, z]
          2.5, -3 | .nan, 1 | 16: maps[0].spawn[1]: expected a number
          secret: 0123456789abcdef | development: on | 1: secret: expected a secret here or in
          0123456789abcdef | *hunter2 | 2: not valid YAML: found an undefined alias
          0123456789abcdef | hunter2: x | 2: not valid YAML
          mongodb:// | postgres:// | 4: store.uri: expected sqlite:FILE or mongodb://
          mongodb:// | sqlite: | 4: store.uri: with several hosts
          name: live | name:live | 1: not valid YAML: expected an ASCII colon and a space
          role: gate | role：gate | 8: not valid YAML: expected an ASCII colon and a space
          {uri: "mongodb://user:hunter2@db | {uri:mongodb://user:hunter2@db, a: " | 4: store.uri: unknown key; expected a space
          '    role: gate' | '\trole: gate' | 8: not valid YAML: found a tab; indent with spaces
          cave.obj | "C:\\maps\\cave.obj" | 16: not valid YAML: a backslash within double quotes
          cave.obj | ~/cave.obj | 16: maps[0].navmesh: ~ is not expanded
          tick: 20ms | tick: 20\u200Bms | 17: world.tick: expected a time with its unit (ms, s, m, h, d) from 1ms to 10s, but found "20<U+200B>ms"
          message-burst: 7 | message-burst: 1.000 | 18: limits.message-burst: expected a whole number
          0123456789abcdef | $MY_CLUSTER_SECRET | 2: secret: variables are not expanded
          0123456789abcdef | ${MY_CLUSTER_SECRET:-x} | 2: secret: variables are not expanded
          0123456789abcdef | !env MY_CLUSTER_SECRET | 2: secret: tags such as !env are not supported
          user:hunter2 | user:${PASSWORD} | 4: store.uri: variables are not expanded
          user:hunter2 | user:12/hunter2 | 4: store.uri: expected mongodb://USER:PASSWORD@HOST
          user:hunter2 | user:a@b/hunter2 | 4: store.uri: expected mongodb://USER:PASSWORD@HOST
          @db:27017 | '' | 4: store.uri: expected mongodb://USER:PASSWORD@HOST
          10.0.0.1:7000 | 10.0.1:7000 | 10: processes[0].inner: expected host:port
          10.0.0.1:7000 | 10.0.0.010:7000 | 10: processes[0].inner: expected host:port
          play.example.com | 7002 | 11: processes[0].client.advertise: expected host:port
          2181/game | 2181/a//b | 3: coordinator.connect: expected ZooKeeper servers
          id: gate-2 | id: Manager | 14: processes[1].id: the id "Manager" is reserved
          threads: 4 | <<: *gate | 12: an alias cannot stand within the section that it names
          live | [[[[[[[[[[[[[[[[[[[[ | 1: nested more than 16 levels
          """)
  void aMistakeNamesItsPlaceAndNoSecret(String right, String wrong, String message) {
    assertThatThrownBy(() -> parse(TWO_HOSTS.replace(right, wrong)))
        .isInstanceOf(ConfigException.class)
        .hasMessageStartingWith("c.yaml:" + message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theTablesSectionDeclaresAnEncodingAndANotation() {
    ClusterConfig config = parse("tables: {folder: ., encoding: big5, decimals: Comma}");
    assertThat(config.tables()).isEqualTo(folder);
    assertThat(config.tableFormat()).isEqualTo(new TablesConfig(Charset.forName("Big5"), "comma"));
    assertThatThrownBy(() -> parse("tables: {folder: ., encoding: ansi}"))
        .hasMessageContaining("tables.encoding: expected an encoding such as");
    assertThatThrownBy(() -> parse("tables: {decimals: comma}"))
        .hasMessageContaining("tables.folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "windows-1252"})
  void loadsFilesAsEditorsSaveThem(String encoding) throws IOException {
    for (String mark :
        encoding.equals("UTF-8")
            ? List.of("", "\uFEFF")
            : List.of(encoding.startsWith("UTF") ? "\uFEFF" : "")) {
      String text = mark + "# café\r\n" + TWO_HOSTS.replace("\n", "\r\n");
      Path file = Files.writeString(folder.resolve("c.yaml"), text, Charset.forName(encoding));

      assertThat(ClusterConfigs.read(file, folder.resolve("data"), Map.of()))
          .hasToString(parse(TWO_HOSTS).toString());
    }
  }

  @Test
  void asksForTheMarkOfUtf16() throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), TWO_HOSTS, Charset.forName("UTF-16LE"));

    assertThatThrownBy(() -> ClusterConfigs.read(file, folder.resolve("data"), Map.of()))
        .hasMessageContaining("save it with a byte order mark");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u00A0", "\u3000", "\u2002"})
  void loadsTextPastedWithOtherSpaces(String space) {
    String yaml = "name: a\nprocesses:\n  - id: g\n    role: gate\n    host: ";

    assertThat(parse(yaml.replace(" ", space) + "'a:" + space + "b'").process("g").host())
        .isEqualTo("a:" + space + "b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mongodb://db",
        "mongodb://db?tls=true",
        "mongodb://u:p%40s$word@a:1,b.example:2,[::1]:3/game?replicaSet=rs0&authSource=admin",
        "mongodb+srv://u:p@cluster.example/",
        "mongodb://%2Ftmp%2Fmongodb.sock/game"
      })
  void takesEachFormOfMongoUri(String uri) {
    assertThat(parse("store:\n  uri: " + uri).store().uri()).isEqualTo(uri);
  }

  @Test
  void aSecretFileIsReadAsAnEditorSavesIt() throws IOException {
    Path file = Files.createDirectory(folder.resolve("data")).resolve("secret");
    Files.writeString(file, "0123456789abcdef\r\n", UTF_16);
    assertThat(parse("name: a").secret().bytes()).asString().isEqualTo("0123456789abcdef");

    Files.writeString(file, "short\n");
    assertThatThrownBy(() -> parse("name: a").secret().bytes())
        .hasMessageContaining(file + " has fewer than 16 characters");
  }

  @Test
  void aDamagedFileLoadsOrGetsAMessage() {
    Random random = new Random(1);
    String noise = ":-[]{}&*!|>'\"%@#,?<\\\n\t 0a\0";
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
      StringBuilder yaml = new StringBuilder(TWO_HOSTS);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        yaml.setCharAt(random.nextInt(yaml.length()), noise.charAt(random.nextInt(noise.length())));
      }
      try {
        parse(yaml.toString());
      } catch (ConfigException e) {
        assertThat(e).hasMessageStartingWith("c.yaml:");
        refused++;
      }
    }
    assertThat(refused).isBetween(500, 999);
  }
}
