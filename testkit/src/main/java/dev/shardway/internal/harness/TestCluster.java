package dev.shardway.internal.harness;

import dev.shardway.client.Client;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.game.GameModule;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.characters.CharacterLives;
import dev.shardway.internal.characters.Registry;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.config.Logging;
import dev.shardway.internal.config.ProjectTables;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.GameMeters;
import dev.shardway.internal.game.Installer;
import dev.shardway.internal.gate.GateServer;
import dev.shardway.internal.location.LocationServer;
import dev.shardway.internal.map.MapServer;
import dev.shardway.internal.map.Surroundings;
import dev.shardway.internal.node.Server;
import dev.shardway.internal.proto.Command_Ran;
import dev.shardway.internal.proto.Command_Run;
import dev.shardway.internal.proto.Scene_Count;
import dev.shardway.internal.proto.Scene_Counted;
import dev.shardway.internal.realm.RealmServer;
import dev.shardway.internal.starter.ClusterSpec;
import dev.shardway.internal.starter.JvmCluster;
import dev.shardway.internal.wire.MessageType;
import io.netty.util.concurrent.SingleThreadEventExecutor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process of each role in this JVM, with the Map's scenes and services on a hand-fed clock. */
public final class TestCluster implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final ClusterSpec CLUSTER =
      ClusterSpec.of("realm-1", "gate-1", "map-1", "location-1")
          .settings("limits: {messages-per-second: 0}");

  /** A test that gives this section chooses the cost of a hash too. */
  private static final Pattern ACCOUNTS = Pattern.compile("(?m)^accounts:");

  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final HandClock clock = new HandClock();
  private final List<Server> servers = new ArrayList<>();
  private final List<GameMeters> meters = new CopyOnWriteArrayList<>();
  private final List<Session> sessions = new ArrayList<>();
  private final Map<Integer, Client> clients = new HashMap<>();
  private final ClusterConfig config;
  private final MapServer map;
  private final GateServer gate;
  private final Server realm;

  public TestCluster(List<GameModule> game, String settings, long seed, boolean feignsGhosts) {
    List<GameModule> modules = new ArrayList<>(game);
    modules.add(installer -> meters.add(((Installer) installer).meters()));
    // Left to itself, Logback prints every library's debug lines.
    if (Stream.of("/logback-test.xml", "/logback.xml")
        .allMatch(name -> TestCluster.class.getResource(name) == null)) {
      Logging.quiet();
    }
    try {
      Path data = temporaryFolder();
      JvmCluster cluster = new JvmCluster(data);
      closers.push(cluster::abandon);
      // As text, so that a mistake in the test's settings is named by its line.
      ClusterSpec spec =
          ACCOUNTS.matcher(settings).find() ? CLUSTER : CLUSTER.settings(ClusterSpec.CHEAP_HASH);
      String source = "the test's settings";
      Path working = Path.of("").toAbsolutePath();
      String given = settings + "\n" + cluster.placed(spec).yaml();
      String yaml = given + ProjectTables.setting(working, source, given);
      config = ClusterConfigs.parse(source, yaml, working, data, Map.of());
      // Baking a map takes seconds, so the result is kept with the build's output.
      Path cache =
          Path.of(
              Files.isDirectory(Path.of("build")) && !Files.exists(Path.of("pom.xml"))
                  ? "build"
                  : "target",
              "nav-cache");
      var surroundings =
          new Surroundings(
              _ -> clock,
              name -> new SplittableRandom(31 * seed + name.hashCode()),
              cache,
              feignsGhosts);
      cluster.add(config, "location-1", LocationServer::start);
      map =
          cluster.add(
              config, "map-1", (all, own) -> MapServer.start(all, own, modules, surroundings));
      gate =
          cluster.add(
              config, "gate-1", (all, own) -> GateServer.start(all, own, modules, clock::instant));
      realm = cluster.add(config, "realm-1", (all, own) -> RealmServer.start(all, own, modules));
      servers.addAll(cluster.servers());
      cluster.awaitMembers();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Waits, and throws what the future failed with. */
  public static <T extends @Nullable Object> T join(CompletableFuture<T> future) {
    try {
      return future.orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  public MapServer map() {
    return map;
  }

  public Duration tick() {
    return config.world().tick();
  }

  public Session logIn(String account, int level, SessionListener listener) {
    return logIn(account, "test", level, listener);
  }

  public Session logIn(String account, String password, int level, SessionListener listener) {
    Session session =
        join(clients.computeIfAbsent(level, this::newClient).login(account, password, listener));
    sessions.add(session);
    return session;
  }

  public void advance(Duration time) {
    long limit = clock.now() + time.toNanos();
    settle();
    while (!on(map, () -> stepWhileAtRest(limit))) {
      awaitMapAtRest();
    }
    settle();
  }

  /** Returns when what clients have sent has run, and they have got all that came of it. */
  public void settle() {
    pingAll();
    // A connection's code that the Map's answer wakes may have more for the Map.
    await(
        "the connections to come to rest",
        () -> {
          long woken = gate.game().woken();
          boolean wasAtRest = on(gate, this::isGateAtRest);
          passThrough(gate, map);
          awaitMapAtRest();
          passThrough(map, gate);
          return wasAtRest && on(gate, this::isGateAtRest) && gate.game().woken() == woken;
        });
    pingAll();
  }

  /** Returns when the character has left the world, or has been refused that. */
  public void awaitParting(UnitId character) {
    await("the character to lose its client", () -> !map.serves(character));
    settle();
  }

  /** Returns the result as JSON, or throws the refusal. */
  public String command(String name, String arguments) {
    Command_Run order =
        Command_Run.newBuilder().setName(name).setArguments(arguments).setBy("test").build();
    try {
      Command_Ran ran =
          gate.node()
              .errands()
              .call(
                  Registry.backOfficeOf(map.node().incarnation()),
                  order,
                  Command_Ran.class,
                  PATIENCE)
              .orThrow();
      if (ran.getError() != 0) {
        throw new Refusal(ran.getError(), ran.getMessage());
      }
      return ran.getResult();
    } finally {
      settle();
    }
  }

  public void restore(UnitId character) {
    new CharacterLives(map.node().store(), config).restore(character, clock.instant());
  }

  public double metric(String name) {
    return meters.stream()
        .mapToDouble(
            process ->
                process
                    .sumOf(name)
                    .orElseThrow(
                        () -> new IllegalArgumentException("the game has no metric " + name)))
        .sum();
  }

  public long failures() {
    return servers.stream()
        .map(server -> server.node().incidents())
        .mapToLong(
            incidents -> incidents.total(GameActor.FAILED) + incidents.total(ActorLoop.FAILED))
        .sum();
  }

  @Override
  public void close() {
    // Without saving or waiting for handlers, since the world is thrown away.
    closers.forEach(Runnable::run);
  }

  private void awaitMapAtRest() {
    await("the game to come to rest", () -> on(map, this::isMapAtRest));
  }

  private boolean isMapAtRest() {
    return map.isAtRest() && !hasQueuedTasks(map);
  }

  private boolean isGateAtRest() {
    return gate.game().isAtRest() && !hasQueuedTasks(gate);
  }

  /** One of them may be all that is left of work under way, such as what a handler waits for. */
  private static boolean hasQueuedTasks(Server server) {
    var loop = (SingleThreadEventExecutor) server.node().loops().getFirst().eventLoop();
    return loop.pendingTasks() > 0;
  }

  private boolean stepWhileAtRest(long limit) {
    while (isMapAtRest()) {
      if (!clock.step(limit)) {
        return true;
      }
    }
    return false;
  }

  private void pingAll() {
    sessions.stream()
        .map(session -> session.ping().handle((_, _) -> true))
        .toList()
        .forEach(TestCluster::join);
  }

  /** A link keeps order, so all that was sent has arrived once a later request has ended. */
  private static void passThrough(Server from, Server to) {
    InstanceId nobody = InstanceId.nobodyOn(to.node().incarnation());
    var _ =
        from.node()
            .errands()
            .call(nobody, Scene_Count.getDefaultInstance(), Scene_Counted.class, Actor.DEADLINE);
  }

  private static boolean on(Server server, Supplier<Boolean> code) {
    return join(CompletableFuture.supplyAsync(code, server.node().loops().getFirst()));
  }

  private static void await(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new AssertionError("waited " + PATIENCE.toSeconds() + " s for " + what);
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
    }
  }

  private Client newClient(int level) {
    Client.Builder builder =
        Client.builder(realm.clientAddress().orElseThrow().toString()).level(level);
    map.edition().messages().all().stream()
        .filter(MessageType::isOfGame)
        .map(type -> type.descriptor().getFile())
        .distinct()
        .forEach(builder::messages);
    Client client = builder.build();
    closers.push(client::close);
    return client;
  }

  private Path temporaryFolder() {
    try {
      Path folder = Files.createTempDirectory("shardway-test");
      closers.push(() -> delete(folder));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList().reversed()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
