package dev.shardway.game;

import java.util.List;
import java.util.Optional;

/** A line or an instance of a map. Its components last until it closes, and are not shown. */
public interface Scene extends Actor, State {
  Address.OfScene address();

  List<Unit> units();

  Optional<Unit> unit(UnitId character);

  Optional<Entity> entity(EntityId id);

  List<Entity> entitiesWith(Component<?> component);

  /** The entities up to so many metres from a point, the nearest first. */
  List<Entity> within(Point centre, float range);

  /** Whether the straight line between two points stays on the navmesh. */
  boolean hasLineOfSight(Point from, Point to);

  /** The waypoints from one point to another, both included. Empty if there is no whole way. */
  Optional<List<Point>> path(Point from, Point to);

  /** A random place within a spawn point of this map. */
  Point spawnPoint(int id);

  /** As {@link #spawnPoint(int)}, for the one at which players arrive. */
  Point spawnPoint();

  /** Adds a monster or NPC by the id of its row, at the nearest point of the navmesh. */
  Entity spawn(int monster, Point at);

  /** Removes an entity other than a unit. */
  void remove(Entity entity);
}
