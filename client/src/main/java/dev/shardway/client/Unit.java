package dev.shardway.client;

import java.util.List;

/** Something on the map that the server has shown to a session. It changes as messages arrive. */
public final class Unit {
  private final long id;

  volatile Walk walk;

  /** When the server last announced it, as a count of the view's announcements. */
  long announcement;

  Unit(long id, Walk walk) {
    this.id = id;
    this.walk = walk;
  }

  public long id() {
    return id;
  }

  /** Where it is now, by its latest path and the time since that arrived. */
  public Position position() {
    return walk.positionAt(System.nanoTime());
  }

  public boolean isMoving() {
    return !walk.isOverAt(System.nanoTime());
  }

  /**
   * Its latest path: where that began, then the waypoints. A long route comes in several paths. For
   * a unit that has not moved since it came into view, this is one point.
   */
  public List<Position> path() {
    return walk.points();
  }

  @Override
  public String toString() {
    return "unit " + id;
  }
}
