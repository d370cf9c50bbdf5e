package dev.shardway.internal.world;

import dev.shardway.internal.nav.Point;
import dev.shardway.internal.records.UnitId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that stands or walks in a {@link World}, and is seen there. */
public final class Entity {
  /** Level 0 clients get a path this many waypoints at a time. */
  public static final int LEG = 3;

  private final UnitId unitId;
  Walk walk;

  /** Where and towards which point of the walk the current leg began. */
  Point legOrigin;

  int legStart = 1;

  // The grid's, as of the last tick.
  @Nullable Cell cell;
  int indexInCell;
  @Nullable Watcher watcher;

  // Since the last tick.
  boolean touched;
  boolean changed;
  boolean removed;
  boolean walking;

  Entity(UnitId unitId, Walk walk) {
    this.unitId = unitId;
    this.walk = walk;
    legOrigin = walk.destination();
  }

  public UnitId unitId() {
    return unitId;
  }

  public Walk walk() {
    return walk;
  }

  public Point legOrigin() {
    return legOrigin;
  }

  /** The waypoints of the current leg. */
  public List<Point> leg() {
    return legFrom(legStart);
  }

  /** Those of them that are still ahead. */
  public List<Point> restOfLeg(long now) {
    return legFrom(Math.max(legStart, walk.next(now)));
  }

  private List<Point> legFrom(int first) {
    int end = Math.min(legStart + LEG, walk.points().size());
    return walk.points().subList(Math.min(first, end), end);
  }
}
