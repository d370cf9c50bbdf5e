package dev.shardway.internal.nav;

import java.util.ArrayList;
import java.util.List;

/** Pulls a line taut through a corridor of portals. */
final class Funnel {
  /** Each round can free every turn of one vertex; few routes need more than three. */
  private static final int MAX_ROUNDS = 32;

  /** A bend of the line, on the corridor's portal of this index. */
  record Turn(Point point, int portal) {}

  private final Ray ray;

  Funnel(Ray ray) {
    this.ray = ray;
  }

  /**
   * Returns the turns between the two points. Where the line catches on a vertex in open ground,
   * such as a tile's corner, the corridor is moved to that vertex's other side.
   */
  List<Turn> pull(Point start, Point end, List<Portal> corridor) {
    List<Turn> turns = turns(start, end, corridor);
    for (int round = 0; round < MAX_ROUNDS && free(turns, corridor); round++) {
      turns = turns(start, end, corridor);
    }
    return turns;
  }

  private boolean free(List<Turn> turns, List<Portal> corridor) {
    List<Portal> otherSide = new ArrayList<>();
    int changedFrom = Integer.MAX_VALUE;
    for (Turn turn : turns.reversed()) {
      if (turn.portal >= changedFrom) {
        continue;
      }
      int first = turn.portal;
      while (first > 0 && corridor.get(first - 1).touches(turn.point)) {
        first--;
      }
      int last = turn.portal;
      while (last + 1 < corridor.size() && corridor.get(last + 1).touches(turn.point)) {
        last++;
      }
      Portal entry = corridor.get(first);
      if (ray.cast(
          entry.from(), turn.point, corridor.get(last).to(), turn.point, entry, otherSide)) {
        corridor.subList(first, last + 1).clear();
        corridor.addAll(first, otherSide);
        changedFrom = first;
      }
    }
    dropReturns(corridor);
    return changedFrom != Integer.MAX_VALUE;
  }

  /** Removes each step into a polygon that is followed by the step back out. */
  private static void dropReturns(List<Portal> corridor) {
    int kept = 0;
    for (int i = 0; i < corridor.size(); i++) {
      Portal portal = corridor.get(i);
      if (kept > 0 && corridor.get(kept - 1).from() == portal.to()) {
        kept--;
      } else {
        corridor.set(kept++, portal);
      }
    }
    corridor.subList(kept, corridor.size()).clear();
  }

  private static List<Turn> turns(Point start, Point end, List<Portal> corridor) {
    List<Turn> turns = new ArrayList<>();
    int size = corridor.size();
    while (size > 0 && corridor.get(size - 1).touches(end)) {
      size--;
    }
    List<Portal> portals = corridor.subList(0, size);
    for (Turn turn = next(new Turn(start, -1), end, portals);
        turn.portal < size;
        turn = next(turn, end, portals)) {
      turns.add(turn);
    }
    return turns;
  }

  /** Narrows the view from the last turn, portal by portal, until one side crosses the other. */
  private static Turn next(Turn last, Point end, List<Portal> portals) {
    Point apex = last.point;
    int first = last.portal + 1;
    while (first < portals.size() && portals.get(first).touches(apex)) {
      first++;
    }
    if (first == portals.size()) {
      return new Turn(end, first);
    }
    Turn left = new Turn(portals.get(first).left(), first);
    Turn right = new Turn(portals.get(first).right(), first);
    for (int i = first + 1; i <= portals.size(); i++) {
      Point nextLeft = i < portals.size() ? portals.get(i).left() : end;
      Point nextRight = i < portals.size() ? portals.get(i).right() : end;
      if (narrows(apex, right.point, nextRight, 1)) {
        if (Plan.side(apex, left.point, nextRight) > 0) {
          return left;
        }
        right = new Turn(nextRight, i);
      }
      if (narrows(apex, left.point, nextLeft, -1)) {
        if (Plan.side(apex, right.point, nextLeft) < 0) {
          return right;
        }
        left = new Turn(nextLeft, i);
      }
    }
    return new Turn(end, portals.size());
  }

  private static boolean narrows(Point apex, Point side, Point next, int inwards) {
    return Plan.side(apex, side, next) * inwards >= 0 && Plan.distance(side, next) > Plan.TOUCH;
  }
}
