package dev.shardway.internal.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads cluster files. Reading creates nothing, and a mistake throws {@link ConfigException}. */
public final class ClusterConfigs {
  private static final String SECRET_VARIABLE = "SHARDWAY_SECRET";
  private static final String STORE_VARIABLE = "SHARDWAY_STORE_URI";
  private static final String SQLITE = "sqlite:";

  /** Stricter than the driver, which takes a password's start for a host if it holds / or ?. */
  private static final Pattern MONGO_URI =
      Pattern.compile(
          "mongodb(\\+srv)?://([^@/?]++@)?"
              + "(([\\w.%-]++|\\[[\\w:.%]++])(:\\d{1,5})?(,|(?![^/?]))){1,50}([/?][^@]*+)?");

  private ClusterConfigs() {}

  /** One Realm, Gate, Map and Location, with the development settings and the sample game. */
  public static ClusterConfig development(Path data, Map<String, String> env) {
    return parse(
        "the development settings", "development: true\ngame: sample", Path.of(""), data, env);
  }

  public static ClusterConfig read(Path file, Path data, Map<String, String> env) {
    String yaml = YamlText.read(file);
    return parse(file.toString(), yaml, file.toAbsolutePath().resolveSibling(""), data, env);
  }

  /** Reads YAML whose relative paths start at {@code baseFolder}; messages name the source. */
  public static ClusterConfig parse(
      String sourceName, String yaml, Path baseFolder, Path data, Map<String, String> env) {
    Setting root =
        YamlText.parse(sourceName, yaml)
            .withKeys(
                "name",
                "development",
                "secret",
                "links",
                "coordinator",
                "store",
                "processes",
                "game",
                "tables",
                "maps",
                "world",
                "limits",
                "accounts",
                "clients",
                "web",
                "logging");
    Path folder = data.toAbsolutePath().normalize();
    boolean development = root.get("development").or(false, Setting::flag);
    Topology topology = new Topology(root.get("processes"), baseFolder, folder);
    return new ClusterConfig(
        root.get("name").or("shardway", Setting::name),
        development,
        folder,
        secret(root.get("secret"), env, topology, folder, development),
        LinkTls.read(root.get("links").withKeys("tls").get("tls"), baseFolder),
        topology.coordinator(root.get("coordinator"), env),
        store(
                root.get("store").withKeys("uri", "audit-retention").get("uri"),
                env,
                topology,
                baseFolder,
                folder)
            .withAuditRetention(root.get("store").get("audit-retention")),
        topology.processes(),
        GameConfig.read(root.get("game"), env, baseFolder),
        tables(root, baseFolder),
        TablesConfig.read(root.get("tables")),
        MapConfig.readAll(root.get("maps"), baseFolder),
        WorldConfig.read(root.get("world"), development),
        Limits.read(root.get("limits")),
        AddressLimits.read(root.get("limits"), development),
        ClientTransport.read(root.get("clients"), baseFolder),
        PasswordConfig.read(root.get("accounts"), development),
        Admission.read(root.get("clients"), root.get("accounts")),
        AccountRules.read(root.get("accounts")),
        WebConfig.read(root.get("web"), env, baseFolder, folder, development),
        LoggingConfig.read(root.get("logging")));
  }

  private static Secret secret(
      Setting setting, Map<String, String> env, Topology topology, Path data, boolean development) {
    Overridable secret = Overridable.of(setting, SECRET_VARIABLE, env);
    if (secret.text().isEmpty()) {
      if (!topology.isAllLoopback()) {
        throw setting.mistake(
            "expected a secret here or in "
                + SECRET_VARIABLE
                + ", since not every inner address is a loopback one");
      }
      Path file = data.resolve("secret");
      return development ? Secret.keptIn(file) : Secret.expectedIn(file);
    }
    if (secret.text().length() < Secret.MIN_LENGTH) {
      throw secret.blame().apply("expected at least " + Secret.MIN_LENGTH + " characters");
    }
    return Secret.of(secret.text());
  }

  private static StoreConfig store(
      Setting setting, Map<String, String> env, Topology topology, Path baseFolder, Path data) {
    Overridable given = Overridable.of(setting, STORE_VARIABLE, env);
    String uri = given.text().isEmpty() ? SQLITE + data.resolve("shardway.db") : given.text();
    if (uri.matches("mongodb(\\+srv)?://.*")) {
      if (!MONGO_URI.matcher(uri).matches()) {
        throw given
            .blame()
            .apply(
                "expected mongodb://USER:PASSWORD@HOST:PORT/DATABASE?OPTIONS, with any @, / or ?"
                    + " within a part percent-encoded");
      }
      return new StoreConfig(uri);
    }
    if (!uri.matches("sqlite:[^:].*")) {
      throw given.blame().apply("expected sqlite:FILE or mongodb://HOST:PORT/DATABASE");
    }
    if (topology.spansMachines()) {
      throw given
          .blame()
          .apply(
              "with several hosts, expected a mongodb:// URI, since they cannot share an SQLite"
                  + " file");
    }
    return new StoreConfig(SQLITE + setting.file(baseFolder, uri.substring(SQLITE.length())));
  }

  static @Nullable Path tables(Setting root, Path baseFolder) {
    Setting setting = root.get("tables");
    if (!setting.isPresent()) {
      return null;
    }
    if (root.get("maps").isPresent()) {
      throw setting.mistake("expected tables or maps, not both, since the tables list the maps");
    }
    Setting name = setting.isSection() ? setting.get("folder") : setting;
    Path folder = name.file(baseFolder, name.text("a folder"));
    if (!Files.isDirectory(folder)) {
      throw name.mistake("there is no folder " + folder);
    }
    return folder;
  }
}
