package dev.shardway.internal.map;

import dev.shardway.internal.nav.Point;
import dev.shardway.internal.nav.Route;
import dev.shardway.internal.world.Walk;
import dev.shardway.proto.Frame_ClickMap;
import java.util.ArrayList;
import java.util.List;

/** Click to walk. */
final class Walking {
  static final String BAD_CLICK = "ignored a click that is off the mesh or not a number";

  private static final float METRES_PER_SECOND = 5;

  /** Level 0 clients take points that are this close as the same. */
  private static final float SAME_PLACE = 0.1f;

  private Walking() {}

  static void click(Unit unit, Frame_ClickMap click) {
    Point target = new Point(click.getX(), click.getY(), click.getZ());
    Walk current = unit.walk();
    if (target.distance(current.destination()) < SAME_PLACE) {
      return;
    }
    long now = unit.now();
    Route route = unit.scene.pathfinder.find(current.positionAt(now), target);
    if (route.status() == Route.Status.NONE) {
      unit.loop().incidents().count(BAD_CLICK, target);
      return;
    }
    unit.move(new Walk(unskippable(route.points(), current, now), now, METRES_PER_SECOND));
  }

  /**
   * The stock client skips a first waypoint that it is already heading for, and cuts the corner.
   */
  private static List<Point> unskippable(List<Point> points, Walk current, long now) {
    if (points.size() < 2
        || current.isOver(now)
        || points.get(1).distance(current.points().get(current.next(now))) >= SAME_PLACE) {
      return points;
    }
    List<Point> longer = new ArrayList<>(points);
    longer.add(1, points.get(0).towards(points.get(1), 0.5));
    return longer;
  }
}
