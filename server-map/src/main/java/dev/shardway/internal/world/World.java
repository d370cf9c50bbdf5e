package dev.shardway.internal.world;

import dev.shardway.internal.nav.Point;
import dev.shardway.internal.records.UnitId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The entities of one scene. Changes gather until a tick tells the watchers of them. */
public final class World {
  private final InterestGrid grid;
  private final List<Entity> touched = new ArrayList<>();
  private final List<Entity> walking = new ArrayList<>();

  public World(float viewRadius) {
    grid = new InterestGrid(viewRadius);
  }

  public Entity add(UnitId unitId, Point at, long now) {
    Entity entity = new Entity(unitId, Walk.standing(at, now));
    touch(entity);
    return entity;
  }

  /** Its own watcher is told nothing more. */
  public void remove(Entity entity) {
    unwatch(entity);
    entity.removed = true;
    touch(entity);
  }

  /** Replaces the entity's watcher with one that starts from an empty view. */
  public void watch(Entity entity, Watcher watcher) {
    unwatch(entity);
    entity.watcher = watcher;
    touch(entity);
  }

  public void unwatch(Entity entity) {
    Watcher watcher = entity.watcher;
    if (watcher != null && watcher.cell != null) {
      watcher.cell.remove(watcher);
    }
    entity.watcher = null;
  }

  /** A walk of one point is a teleport. */
  public void move(Entity entity, Walk walk) {
    entity.walk = walk;
    beginLeg(entity, walk.points().getFirst(), 1);
    if (!entity.walking) {
      entity.walking = true;
      walking.add(entity);
    }
  }

  public void tick(long now, Consumer<Audience> publisher) {
    walking.removeIf(entity -> !advance(entity, now));
    try {
      grid.tick(touched, now, publisher);
    } finally {
      for (Entity entity : touched) {
        entity.touched = false;
        entity.changed = false;
      }
      touched.clear();
    }
  }

  int cellCount() {
    return grid.cellCount();
  }

  /** Returns whether the entity still walks. */
  private boolean advance(Entity entity, long now) {
    if (entity.removed) {
      return false;
    }
    Walk walk = entity.walk;
    Point position = walk.positionAt(now);
    int last = walk.points().size() - 1;
    int next = Math.min(walk.next(now), last);
    if (next >= entity.legStart + Entity.LEG) {
      beginLeg(entity, walk.isOver(now) ? walk.points().get(last - 1) : position, next);
    }
    if (!grid.isInItsCell(entity, position)) {
      touch(entity);
    }
    entity.walking = !walk.isOver(now);
    return entity.walking;
  }

  private void beginLeg(Entity entity, Point origin, int next) {
    entity.legOrigin = origin;
    entity.legStart = next;
    entity.changed = true;
    touch(entity);
  }

  private void touch(Entity entity) {
    if (!entity.touched) {
      entity.touched = true;
      touched.add(entity);
    }
  }
}
