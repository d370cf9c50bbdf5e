package dev.shardway.internal.map.script;

import com.google.protobuf.Message;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Events;
import dev.shardway.game.Obstacle;
import dev.shardway.game.Point;
import dev.shardway.game.Timer;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.internal.design.MonsterRow;
import dev.shardway.internal.game.ActorFace;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Holder;
import dev.shardway.internal.map.scene.Scene;
import dev.shardway.internal.map.space.Movement;
import dev.shardway.internal.nav.Route;
import dev.shardway.internal.records.SceneKey;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A scene as a game sees it. */
final class GameScene extends Holder implements dev.shardway.game.Scene, ActorFace {
  /** How far off the mesh a point may lie and still be reached, in metres. */
  private static final float TOLERANCE = 0.5f;

  private final Scene scene;
  private final SceneScript script;

  GameScene(Scene scene, SceneScript script) {
    super(scene.state().components());
    this.scene = scene;
    this.script = script;
  }

  @Override
  public GameActor actor() {
    return scene.game();
  }

  @Override
  public Address.OfScene address() {
    SceneKey key = scene.key();
    return new Address.OfScene(key.map(), key.line(), key.instance());
  }

  @Override
  public boolean contains(Point point) {
    return scene.ground().contains(point);
  }

  @Override
  public List<Unit> units() {
    return held().roster().units().stream()
        .filter(unit -> unit.isLive())
        .<Unit>map(script::faceOf)
        .toList();
  }

  @Override
  public Optional<Unit> unit(UnitId character) {
    return held().roster().unit(character).filter(unit -> unit.isLive()).map(script::faceOf);
  }

  @Override
  public Optional<Entity> busyEntity(EntityId id) {
    return held()
        .space()
        .world()
        .find(id)
        .map(script::faceOf)
        .filter(Entity::isBusy)
        .map(script::found);
  }

  @Override
  public Optional<Entity> entity(EntityId id) {
    return held()
        .space()
        .world()
        .find(id)
        .map(script::faceOf)
        .filter(Entity::isPresent)
        .map(script::found);
  }

  @Override
  public List<Entity> entitiesWith(Component<?> component) {
    Component<?> own = scene.game().edition().resolve(component);
    return held().space().world().entities().stream()
        .filter(entity -> !entity.isGhost() && entity.components().has(own))
        .<Entity>map(script::faceOf)
        .filter(Entity::isPresent)
        .toList();
  }

  @Override
  public List<Entity> within(Point centre, float range) {
    return held().space().world().within(centre, range, scene.now()).stream()
        .map(script::faceOf)
        .filter(Entity::isPresent)
        .map(script::found)
        .toList();
  }

  @Override
  public boolean hasLineOfSight(Point from, Point to) {
    return held()
        .space()
        .pathfinder()
        .findStraight(from, to)
        .filter(route -> reaches(route, to))
        .isPresent();
  }

  @Override
  public Optional<List<Point>> path(Point from, Point to) {
    return Optional.of(held().space().pathfinder().find(from, to))
        .filter(route -> reaches(route, to))
        .map(Route::points);
  }

  @Override
  public Obstacle block(Point corner, Point opposite) {
    return new GameObstacle(scene, held().obstacles().add(null, corner, opposite));
  }

  @Override
  public Obstacle block(String name, Point corner, Point opposite) {
    return new GameObstacle(
        scene, held().obstacles().add(Objects.requireNonNull(name), corner, opposite));
  }

  @Override
  public Optional<Obstacle> obstacle(String name) {
    return held().obstacles().has(name)
        ? Optional.of(new GameObstacle(scene, name))
        : Optional.empty();
  }

  @Override
  public Point spawnPoint(int id) {
    if (!held().ground().hasSpawnPoint(id)) {
      throw new IllegalArgumentException(
          "the map " + scene.ground().row().name() + " has no spawn point " + id);
    }
    return scene.ground().scatter(id);
  }

  @Override
  public Point spawnPoint() {
    return spawnPoint(scene.ground().row().spawn());
  }

  @Override
  public Entity spawn(int monster, Point at) {
    MonsterRow row =
        held()
            .ground()
            .design()
            .monster(monster)
            .orElseThrow(() -> new IllegalArgumentException("there is no monster " + monster));
    scene.state().checkChangeable();
    Entity spawned = script.faceOf(scene.ground().addMonster(row, onMesh(at)));
    scene.game().raise(new Events.Spawned(spawned));
    return spawned;
  }

  @Override
  public Entity spawnObject(String name, int look, Point at) {
    held().state().checkChangeable();
    return script.faceOf(
        scene.ground().addObject(GameEntity.checkedName(name), look, Movement.checked(at)));
  }

  @Override
  public Duration tickLength() {
    return scene.roster().config().world().tick();
  }

  @Override
  public void remove(Entity entity) {
    if (entity instanceof Unit || entity.scene() != this) {
      throw new IllegalArgumentException(entity + " is a unit, or is in another scene");
    }
    if (entity.isPresent()) {
      scene.space().remove(((GameEntity) entity).present());
    }
  }

  @Override
  public Timer schedule(Duration delay, Message message) {
    checkHere();
    return ActorFace.super.schedule(delay, message);
  }

  @Override
  public Timer after(Duration delay, Runnable code) {
    checkHere();
    return ActorFace.super.after(delay, code);
  }

  @Override
  public void later(Runnable waitingCode) {
    checkHere();
    ActorFace.super.later(waitingCode);
  }

  @Override
  public boolean isBusy() {
    return held().state().isLent();
  }

  @Override
  public void keepOpen(boolean isKeptOpen) {
    held().state().checkChangeable();
    scene.keepOpen(isKeptOpen);
  }

  @Override
  public void close() {
    checkHere();
    scene.closeForGame();
  }

  @Override
  public void save() {
    held().game().waitUntilDone(scene.state()::save);
  }

  @Override
  public String toString() {
    return scene.game().name();
  }

  @Override
  protected GameActor keeper() {
    return scene.game();
  }

  @Override
  protected void checkChangeable(Component<?> component) {
    scene.state().checkChangeable(component);
  }

  Point onMesh(Point near) {
    return scene
        .space()
        .pathfinder()
        .nearest(near)
        .orElseThrow(() -> new IllegalArgumentException(near + " is not near the navmesh"));
  }

  /** A route counts as complete once it ends at the mesh's nearest point, however far that is. */
  private static boolean reaches(Route route, Point target) {
    return route.status() == Route.Status.COMPLETE
        && route.points().getLast().groundDistance(target) <= TOLERANCE;
  }

  /** Throws for the code of a unit that the scene has moved on without. */
  void checkHere() {
    if (held().hasMoved()) {
      scene.state().checkChangeable();
    }
  }

  private Scene held() {
    scene.strand().checkHeld();
    return scene;
  }
}
