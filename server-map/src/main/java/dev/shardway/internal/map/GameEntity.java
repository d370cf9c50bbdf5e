package dev.shardway.internal.map;

import com.google.protobuf.Message;
import dev.shardway.game.Component;
import dev.shardway.game.EntityId;
import dev.shardway.game.Point;
import dev.shardway.game.Viewers;
import dev.shardway.internal.design.SpawnRule;
import dev.shardway.internal.game.Holder;
import dev.shardway.internal.world.Entity;
import dev.shardway.internal.world.Walk;
import dev.shardway.proto.EntityKind;

/** An entity as a game sees it. */
sealed class GameEntity extends Holder implements dev.shardway.game.Entity permits GameUnit {
  final Scene scene;
  final Entity entity;

  GameEntity(Scene scene, Entity entity) {
    super(entity.components());
    this.scene = scene;
    this.entity = entity;
  }

  @Override
  public EntityId id() {
    return entity.id();
  }

  @Override
  public EntityKind kind() {
    return entity.info().getKind();
  }

  @Override
  public int look() {
    return entity.info().getLook();
  }

  @Override
  public String name() {
    return entity.info().getName();
  }

  @Override
  public GameScene scene() {
    return scene.director.face;
  }

  @Override
  public boolean isPresent() {
    return !held().isRemoved();
  }

  @Override
  public Point position() {
    return held().walk().positionAt(scene.now());
  }

  @Override
  public Point destination() {
    return held().walk().destination();
  }

  @Override
  public void walkTo(Point target) {
    if (present().speed() > 0) {
      scene.paths.walk(entity, target);
    }
  }

  @Override
  public void put(Point at) {
    checkPresent();
    setDown(scene().onMesh(at));
  }

  @Override
  public void stop() {
    scene.paths.forget(present());
    if (!entity.walk().isOver(scene.now())) {
      setDown(position());
    }
  }

  @Override
  public void wander(float radius) {
    if (entity.isPlayer() || !(radius >= 0 && radius <= SpawnRule.MAX_WANDER)) {
      throw new IllegalArgumentException(
          "only a monster or NPC wanders, and up to " + SpawnRule.MAX_WANDER + " m");
    }
    scene.wanderers.add(present(), radius, scene.now());
  }

  @Override
  public float wanderRadius() {
    return scene.wanderers.radiusOf(held());
  }

  @Override
  public Point home() {
    return entity.home();
  }

  @Override
  public void broadcast(Message message) {
    keeper().edition().checkForClient(message);
    scene.world.shout(present(), message);
  }

  @Override
  public String toString() {
    return "entity " + id().value() + " of " + scene.director.name();
  }

  @Override
  protected Director keeper() {
    return scene.director;
  }

  @Override
  protected void checkChangeable(Component<?> component) {
    checkPresent();
  }

  @Override
  protected void changed(Component<?> component, boolean wasThere) {
    if (component.viewers() == Viewers.WATCHERS) {
      scene.world.show(entity, component.name());
    }
    super.changed(component, wasThere);
  }

  void setDown(Point at) {
    scene.world.move(entity, Walk.standing(at, scene.now()));
  }

  final void checkPresent() {
    if (!isPresent()) {
      throw new IllegalStateException(this + " is not present, so it cannot be changed");
    }
  }

  private Entity present() {
    checkPresent();
    return entity;
  }

  private Entity held() {
    scene.strand().checkHeld();
    return entity;
  }
}
