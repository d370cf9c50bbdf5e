package dev.shardway.internal.map.warmup;

import static dev.shardway.game.Entity.DETAILS;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Component;
import dev.shardway.game.Point;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.game.HandlerTable;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.map.handover.Cargo;
import dev.shardway.internal.map.handover.Handover;
import dev.shardway.internal.map.handover.Receiver;
import dev.shardway.internal.map.scene.Terrain;
import dev.shardway.internal.map.space.EntityIds;
import dev.shardway.internal.map.space.Inboxes;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.map.unit.Phase;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.map.unit.UnitEvents;
import dev.shardway.internal.map.unit.UnitHost;
import dev.shardway.internal.map.view.Broadcaster;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.internal.proto.M2M_CallOff;
import dev.shardway.internal.proto.M2M_Offer;
import dev.shardway.internal.proto.PackedScene;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.Details;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.EntityKind;
import dev.shardway.proto.SceneInfo;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** As much of a scene as units and a hand-over need. It runs no game, and has no key. */
final class PracticeScene extends GameActor implements UnitHost, UnitEvents, Receiver, Cargo {
  private static final Handlers<PracticeScene> HANDLERS =
      new Handlers<PracticeScene>()
          .onRequest(M2M_Offer.class, Handover::accept)
          .onRequest(M2M_Arrive.class, Handover::arrive)
          .onMessage(M2M_CallOff.class, Handover::calledOff);

  /** In centimetres a second. */
  private static final int SPEED = 500;

  private final ClusterConfig config;
  private final Terrain terrain;
  private final Space space;
  private final Map<UnitId, Unit> units = new HashMap<>();
  private final Broadcaster broadcaster = new Broadcaster((_, _) -> {});

  PracticeScene(
      Strand strand, GameLoop home, Edition edition, ClusterConfig config, Terrain terrain) {
    super(strand, home, edition);
    this.config = config;
    this.terrain = terrain;
    space =
        Space.of(
            new World(config.world().viewRadius(), config.world().viewCap(), new EntityIds()),
            terrain.mesh().newPathfinder(),
            new Inboxes(() -> {}),
            new SplittableRandom(),
            this::now,
            loop().incidents()::count);
    start();
  }

  static SceneKey keyOn(Terrain terrain) {
    return SceneKey.line(terrain.row().id(), 1);
  }

  /** Encodes the views, for nobody. */
  void tick() {
    long now = now();
    space.paths().tick();
    space.world().tick(now, audience -> broadcaster.publish(audience, now, 0));
    broadcaster.flush();
  }

  Point somewhere() {
    return terrain.scatterAtSpawn(space.pathfinder(), space.random());
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  @Override
  public Unit seat(UnitId character) {
    return units.computeIfAbsent(
        character, _ -> new Unit(strand(), home, edition(), character, this, this));
  }

  @Override
  public Optional<Unit> unit(UnitId character) {
    return Optional.ofNullable(units.get(character));
  }

  @Override
  public List<Unit> idleUnits() {
    return units.values().stream().filter(Unit::isLive).toList();
  }

  @Override
  public Optional<Point> entranceFor(CharacterRecord character) {
    return Optional.of(somewhere());
  }

  /** With one of each of the game's components, whose classes are loaded by that. */
  @Override
  public EntityInfo.Builder dress(UnitId id, CharacterRecord character, Components components) {
    if (!components.has(DETAILS)) {
      for (Component<?> component : edition().components().values()) {
        setDefault(component, components);
      }
      components.set(DETAILS, Details.newBuilder().setLevel(1).putAttributes("health", 1).build());
    }
    return EntityInfo.newBuilder()
        .setKind(EntityKind.PLAYER)
        .setName(character.name())
        .setCharacterId(id.value())
        .setSpeed(SPEED);
  }

  private static <T extends Message> void setDefault(Component<T> component, Components into) {
    into.set(component, component.defaultValue());
  }

  @Override
  public SceneKey key() {
    return keyOn(terrain);
  }

  @Override
  public String name() {
    return "a practice scene";
  }

  @Override
  public Space space() {
    return space;
  }

  @Override
  public ClusterConfig config() {
    return config;
  }

  @Override
  public RandomGenerator random() {
    return space.random();
  }

  @Override
  public UnitHost host() {
    return this;
  }

  @Override
  public GameActor reader() {
    return this;
  }

  // The rest is for what it lacks: a game, a document, an operator, and a reason to refuse.

  @Override
  public boolean isSuccessor() {
    return true;
  }

  @Override
  public boolean adopt(PackedScene scene, Components components) {
    return true;
  }

  @Override
  public PackedScene.Builder depart() {
    return PackedScene.newBuilder();
  }

  @Override
  public Components components() {
    return new Components();
  }

  @Override
  public Optional<Lease.Transfer> transfer() {
    return Optional.empty();
  }

  @Override
  public SceneInfo info() {
    return SceneInfo.getDefaultInstance();
  }

  @Override
  public SceneSummary summary() {
    return SceneSummary.getDefaultInstance();
  }

  @Override
  protected @Nullable HandlerTable<?> handlersIn(Edition edition) {
    return null;
  }

  @Override
  public Message travel(Unit unit, Message request) {
    throw new UnsupportedOperationException("a practice scene leads nowhere");
  }

  @Override
  public dev.shardway.game.Scene face() {
    throw new UnsupportedOperationException("a practice scene has no game");
  }

  @Override
  public dev.shardway.game.Unit faceOf(Unit unit) {
    throw new UnsupportedOperationException("a practice scene has no game");
  }

  @Override
  public void changed(Unit unit, Phase former) {}

  @Override
  public void checkOpen() {}

  @Override
  public void checkAccepts(InstanceId source) {}

  @Override
  public void followClock(Instant reading) {}

  @Override
  public void begin() {}

  @Override
  public void calledOff(InstanceId source) {}

  @Override
  public void freeze() {}

  @Override
  public void thaw() {}

  @Override
  public void entered(Unit unit, UnitEvents.Entry entry) {}

  @Override
  public void attached(Unit unit, boolean mayHaveTopics) {}

  @Override
  public void resumed(Unit unit, @Nullable Components stored) {}

  @Override
  public void loggingOut(Unit unit) {}

  @Override
  public void left(Unit unit) {}
}
