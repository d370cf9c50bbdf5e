package dev.shardway.internal.map;

import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Events;
import dev.shardway.game.Point;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.internal.design.MonsterRow;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.ActorFace;
import dev.shardway.internal.game.Holder;
import dev.shardway.internal.nav.Route;
import java.util.List;
import java.util.Optional;

/** A scene as a game sees it. */
final class GameScene extends Holder implements dev.shardway.game.Scene, ActorFace {
  /** How far off the mesh a point may lie and still be reached, in metres. */
  private static final float TOLERANCE = 0.5f;

  private final Scene scene;
  private final Director director;

  GameScene(Scene scene, Director director) {
    super(new Components());
    this.scene = scene;
    this.director = director;
  }

  @Override
  public Director actor() {
    return director;
  }

  @Override
  public Address.OfScene address() {
    return new Address.OfScene(scene.key.map(), scene.key.line(), scene.key.instance());
  }

  @Override
  public List<Unit> units() {
    return held().units().stream()
        .filter(unit -> !unit.isEmpty())
        .<Unit>map(unit -> unit.face())
        .filter(Unit::isPresent)
        .toList();
  }

  @Override
  public Optional<Unit> unit(UnitId character) {
    return held()
        .unit(character)
        .filter(unit -> !unit.isEmpty())
        .<Unit>map(unit -> unit.face())
        .filter(Unit::isPresent);
  }

  @Override
  public Optional<Entity> entity(EntityId id) {
    return held().world.find(id).<Entity>map(director::faceOf).filter(Entity::isPresent);
  }

  @Override
  public List<Entity> entitiesWith(Component<?> component) {
    Component<?> own = director.edition().resolve(component);
    return held().world.entities().stream()
        .filter(entity -> entity.components().has(own))
        .<Entity>map(director::faceOf)
        .filter(Entity::isPresent)
        .toList();
  }

  @Override
  public List<Entity> within(Point centre, float range) {
    return held().world.within(centre, range, scene.now()).stream()
        .<Entity>map(director::faceOf)
        .filter(Entity::isPresent)
        .toList();
  }

  @Override
  public boolean hasLineOfSight(Point from, Point to) {
    return held().pathfinder.findStraight(from, to).filter(route -> reaches(route, to)).isPresent();
  }

  @Override
  public Optional<List<Point>> path(Point from, Point to) {
    return Optional.of(held().pathfinder.find(from, to))
        .filter(route -> reaches(route, to))
        .map(Route::points);
  }

  @Override
  public Point spawnPoint(int id) {
    if (!held().terrain.spots().containsKey(id)) {
      throw new IllegalArgumentException(
          "the map " + scene.terrain.row().name() + " has no spawn point " + id);
    }
    return scene.scatter(id);
  }

  @Override
  public Point spawnPoint() {
    return spawnPoint(scene.terrain.row().spawn());
  }

  @Override
  public Entity spawn(int monster, Point at) {
    MonsterRow row =
        held()
            .design()
            .monster(monster)
            .orElseThrow(() -> new IllegalArgumentException("there is no monster " + monster));
    Entity spawned = director.faceOf(Population.addMonster(scene, row, onMesh(at)));
    director.raise(new Events.Spawned(spawned));
    return spawned;
  }

  @Override
  public void remove(Entity entity) {
    if (entity instanceof Unit || entity.scene() != this) {
      throw new IllegalArgumentException(entity + " is a unit, or is in another scene");
    }
    if (entity.isPresent()) {
      held().wanderers.add(((GameEntity) entity).entity, 0, scene.now());
      scene.world.remove(((GameEntity) entity).entity);
    }
  }

  @Override
  public String toString() {
    return director.name();
  }

  @Override
  protected Director keeper() {
    return director;
  }

  Point onMesh(Point near) {
    return scene
        .pathfinder
        .nearest(near)
        .orElseThrow(() -> new IllegalArgumentException(near + " is not near the navmesh"));
  }

  /** A route counts as complete once it ends at the mesh's nearest point, however far that is. */
  private static boolean reaches(Route route, Point target) {
    return route.status() == Route.Status.COMPLETE
        && route.points().getLast().groundDistance(target) <= TOLERANCE;
  }

  private Scene held() {
    scene.strand().checkHeld();
    return scene;
  }
}
