package dev.shardway.internal.map;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.actor.Timer;
import dev.shardway.internal.config.WorldConfig;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.locate.Residents;
import dev.shardway.internal.nav.Pathfinder;
import dev.shardway.internal.proto.G2M_CreateUnit;
import dev.shardway.internal.proto.M2G_CreateUnit;
import dev.shardway.internal.proto.M2G_View;
import dev.shardway.internal.proto.Scene_Count;
import dev.shardway.internal.proto.Scene_Counted;
import dev.shardway.internal.proto.Scene_FindMailbox;
import dev.shardway.internal.proto.Scene_FoundMailbox;
import dev.shardway.internal.proto.Scene_GetSnapshot;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.internal.view.Broadcaster;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.world.Paths;
import dev.shardway.internal.world.Wanderers;
import dev.shardway.internal.world.World;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.SceneInfo;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One running copy of a map: its units, and the tick that tells clients what they see. */
final class Scene extends Actor {
  private static final int VIEW = MessageType.of(M2G_View.class).opcode();
  private static final Handlers<Scene> HANDLERS =
      new Handlers<Scene>()
          .onRequest(G2M_CreateUnit.class, Scene::createUnit)
          .onRequest(
              Scene_FindMailbox.class,
              (scene, _) ->
                  Scene_FoundMailbox.newBuilder().setActor(scene.director.id().value()).build())
          .onRequest(Scene_GetSnapshot.class, (scene, _) -> Inspection.snapshot(scene))
          .onRequest(
              Scene_Count.class,
              (scene, _) -> Scene_Counted.newBuilder().setPlayers(scene.units.size()).build());

  private enum Phase {
    UNCLAIMED,
    CLAIMED,
    CLOSING
  }

  final SceneKey key;
  final MapProcess process;
  final Residents residents;
  final GameLoop home;
  final Director director;
  final RandomGenerator random;
  final WorldConfig settings;
  final Pathfinder pathfinder;
  final World world;
  final Wanderers wanderers;
  final Paths paths;
  final Survey survey;
  Terrain terrain;

  private final Broadcaster broadcaster = new Broadcaster((gate, batch) -> tell(gate, VIEW, batch));
  private final Map<UnitId, Unit> units = new HashMap<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private Phase phase = Phase.UNCLAIMED;
  private @Nullable Timer emptiness;

  Scene(
      ActorLoop loop,
      SceneKey key,
      MapProcess process,
      Residents residents,
      GameLoop home,
      Terrain terrain) {
    super(new Strand(loop, process.surroundings().clocks().apply(loop)));
    this.home = home;
    this.key = key;
    this.process = process;
    this.residents = residents;
    this.terrain = terrain;
    settings = process.node().config().world();
    random = process.surroundings().randoms().apply(key.claim());
    pathfinder = terrain.mesh().newPathfinder();
    world = new World(settings.viewRadius(), settings.viewCap());
    wanderers = new Wanderers(world, pathfinder, random);
    paths = new Paths(world, pathfinder, this::now, loop.incidents()::count);
    survey = new Survey(this);
    director = new Director(this, home, process.content().edition());
    world.onArrival(director::noteArrival);
  }

  /** For any thread. */
  CompletableFuture<Void> open() {
    return CompletableFuture.runAsync(
        () -> {
          refresh();
          Population.fill(this);
          start();
          director.open();
          every(settings.tick(), () -> survey.timeTick(this::tick));
          every(Survey.PERIOD, () -> survey.take(units.values()));
        },
        strand());
  }

  /** For any thread. The scene holds its key now, and gives it up when it closes. */
  void claimed() {
    strand()
        .execute(
            () -> {
              if (phase == Phase.CLOSING) {
                process.node().claims().release(key.claim());
              } else {
                phase = Phase.CLAIMED;
                watchEmptiness();
              }
            });
  }

  /** For any thread. Saves every unit and sends its session elsewhere, and then stops. */
  CompletableFuture<Void> close() {
    strand().execute(this::beginClosing);
    return closed;
  }

  CompletableFuture<Void> closed() {
    return closed;
  }

  /** On the loop. It takes its place in the turn's order, ahead of any later attachment. */
  void interrupted(InstanceId peer) {
    strand().run(() -> List.copyOf(units.values()).forEach(unit -> unit.interrupted(peer)));
  }

  /** Goes over to the process's newest content. The ground stays while the scene is open. */
  void refresh() {
    Content newest = process.content();
    Terrain next = newest.terrains().get(key.map());
    if (next != null && next.mesh() == terrain.mesh()) {
      terrain = next;
    }
    if (director.edition() != newest.edition() && !isStopped()) {
      units.values().forEach(unit -> unit.reload(newest.edition()));
      director.reload(newest.edition());
    }
  }

  Design design() {
    return director.edition().design();
  }

  Collection<Unit> units() {
    return units.values();
  }

  Optional<Unit> unit(UnitId character) {
    return Optional.ofNullable(units.get(character));
  }

  void checkOpen() {
    if (phase == Phase.CLOSING) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the scene is closing");
    }
  }

  /** A character that arrives while the scene closes has to move on as well. */
  void occupied(Unit unit) {
    if (phase == Phase.CLOSING) {
      evict(unit);
    }
  }

  void forget(Unit unit) {
    units.remove(unit.unitId(), unit);
    if (phase == Phase.CLOSING) {
      process.evictions().ended(unit);
    }
    watchEmptiness();
  }

  Point scatter(int spawnPoint) {
    return terrain.spot(spawnPoint).scatter(pathfinder, random);
  }

  /** A saved position that the mesh no longer has gives way to the spawn point. */
  Point pointOf(Place place) {
    List<Float> xyz = place.position();
    Optional<Point> saved =
        xyz.isEmpty()
            ? Optional.empty()
            : pathfinder.nearest(new Point(xyz.get(0), xyz.get(1), xyz.get(2)));
    return saved.orElseGet(() -> scatter(place.spawnPoint()));
  }

  SceneInfo info() {
    return SceneInfo.newBuilder()
        .setMapId(key.map())
        .setMapName(terrain.row().name())
        .setLine(key.line())
        .build();
  }

  @Override
  public String toString() {
    String copy = key.isInstance() ? "instance " + key.instance() : "line " + key.line();
    return "scene " + terrain.row().name() + ", " + copy;
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private void tick() {
    director.runSystems();
    paths.tick();
    long now = now();
    long clock = process.clock(now);
    wanderers.tick(now);
    try {
      world.tick(
          now,
          audience -> {
            wanderers.notice(audience, now);
            director.noteView(audience);
            broadcaster.publish(audience, now, clock);
          });
    } finally {
      broadcaster.flush();
    }
    director.endTick();
  }

  private M2G_CreateUnit createUnit(G2M_CreateUnit request) {
    UnitId character = new UnitId(request.getUnitId());
    if (!units.containsKey(character)) {
      checkOpen();
    }
    int capacity = settings.lineCapacity();
    if (capacity > 0
        && units.size() >= capacity
        && !request.getOwned()
        && !units.containsKey(character)) {
      throw new Refusal(ErrorCode.SCENE_FULL, "there is no room there");
    }
    Unit unit = units.computeIfAbsent(character, id -> new Unit(this, id));
    unit.expectSession();
    watchEmptiness();
    return M2G_CreateUnit.newBuilder().setUnit(unit.id().value()).build();
  }

  private void watchEmptiness() {
    if (emptiness != null) {
      emptiness.cancel();
      emptiness = null;
    }
    if (units.isEmpty() && phase == Phase.CLAIMED) {
      emptiness = after(settings.closeEmptyAfter(), this::beginClosing);
    } else if (units.isEmpty() && phase == Phase.CLOSING) {
      director.stop();
      stop();
      closed.complete(null);
    }
  }

  private void beginClosing() {
    if (phase == Phase.CLAIMED) {
      process.node().claims().release(key.claim());
    }
    phase = Phase.CLOSING;
    List.copyOf(units.values()).forEach(this::evict);
    watchEmptiness();
  }

  /** An empty unit is left to receive the character that is on its way, or to give up on it. */
  private void evict(Unit unit) {
    if (!process.node().isAnotherReady()) {
      unit.laterWaiting(unit::leave);
    } else if (!unit.isEmpty()) {
      process.evictions().add(unit);
    }
  }
}
