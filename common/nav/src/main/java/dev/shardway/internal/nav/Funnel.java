package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.util.ArrayList;
import java.util.List;

/** Pulls a line taut through a corridor of portals. */
final class Funnel {
  /** A bend of the line, on the corridor's portal of this index. */
  record Turn(Point point, int portal) {}

  private Funnel() {}

  static List<Turn> turns(Point start, Point end, List<Portal> corridor) {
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
