package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import dev.shardway.internal.nav.Funnel.Turn;
import dev.shardway.internal.nav.Route.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers queries on one mesh, less the obstacles that it has been given. It reuses its working
 * memory, so it is not thread-safe.
 */
public final class Pathfinder {
  /** How many metres beside the mesh a point may lie. */
  public static final float REACH = 5;

  /** How many metres above or below the mesh a point may lie. */
  public static final float VERTICAL_REACH = 30;

  /** How many polygon edges one search may cross before it settles for a partial route. */
  public static final int MAX_STEPS = 8192;

  private static final int SPARE_ROOM = 256;

  /** A straight part of a route. */
  private record Leg(Spot from, Spot to, List<Portal> crossed) {}

  private final List<Portal> corridor = new ArrayList<>();
  private final List<Box> boxes = new ArrayList<>();
  private Graph graph;
  private Locator locator;
  private Ray ray;
  private Search search;

  /** Null until the first obstacle. Then it is the graph. */
  private @Nullable CarvedGraph carved;

  /** How many polygons and portals the working memory is for, since the first obstacle. */
  private int polygonRoom;

  private int portalRoom;

  Pathfinder(Graph graph, Locator locator) {
    this.graph = graph;
    this.locator = locator;
    ray = new Ray(graph, graph.size());
    search = new Search(graph, graph.portalCount());
  }

  /** Takes the ground under the box, and the links through it, out of every query. */
  public void block(Box box) {
    boxes.add(box);
    if (carved == null) {
      carved = new CarvedGraph(graph, locator);
      graph = carved;
      locator = new Locator(carved, locator);
    }
    carved.add(box);
  }

  /** For a box that it has been given. */
  public void unblock(Box box) {
    Objects.requireNonNull(carved).remove(box);
    boxes.remove(box);
  }

  /** Whether a straight way meets an obstacle, on the mesh or not. */
  public boolean isBlocked(Point from, Point to) {
    return boxes.stream().anyMatch(box -> box.blocks(from, to));
  }

  public boolean hasHadObstacles() {
    return carved != null;
  }

  /** Whether one who is bound straight for {@code next} is between the ends of an off-mesh link. */
  public boolean isOnLink(Point at, Point next) {
    return graph.linksTo(next).stream()
        .anyMatch(
            link -> {
              Point start = link.left();
              double detour = start.distance(at) + at.distance(next) - start.distance(next);
              return detour < Plan.TOUCH && start.distance(at) > Plan.TOUCH;
            });
  }

  /** Both ends are first moved onto the mesh, as by {@link #nearest}. Never throws. */
  public Route find(Point from, Point to) {
    renew();
    Spot start = locator.locate(from, Locator.ANY_ISLAND);
    Spot goal = locator.locate(to, Locator.ANY_ISLAND);
    if (start == null || goal == null) {
      return Route.NONE;
    }
    Route straight = straight(start, goal, Status.COMPLETE);
    if (straight != null) {
      return straight;
    }
    int island = graph.islandOf(start.polygon());
    if (graph.islandOf(goal.polygon()) == island) {
      return searched(start, goal, Status.COMPLETE);
    }
    // A goal that can be reached spares the search from flooding the island.
    Spot beside = locator.locate(to, island);
    straight = beside == null ? null : straight(start, beside, Status.PARTIAL);
    return straight != null
        ? straight
        : searched(start, beside == null ? goal : beside, Status.PARTIAL);
  }

  /**
   * The mesh's closest point within {@link #REACH} and {@link #VERTICAL_REACH}. A metre of height
   * counts as half a metre sideways.
   */
  public Optional<Point> nearest(Point point) {
    renew();
    return Optional.ofNullable(locator.locate(point, Locator.ANY_ISLAND)).map(Spot::point);
  }

  /** As {@link #find}, if the way is straight. That costs far less than a search. */
  public Optional<Route> findStraight(Point from, Point to) {
    renew();
    Spot start = locator.locate(from, Locator.ANY_ISLAND);
    Spot goal = locator.locate(to, Locator.ANY_ISLAND);
    if (start == null || goal == null) {
      return Optional.of(Route.NONE);
    }
    return Optional.ofNullable(straight(start, goal, Status.COMPLETE));
  }

  /** As {@link #nearest}, among the points that can be walked to from {@code from}. */
  public Optional<Point> nearestReachable(Point from, Point point) {
    renew();
    return Optional.ofNullable(locator.locate(from, Locator.ANY_ISLAND))
        .map(start -> locator.locate(point, graph.islandOf(start.polygon())))
        .map(Spot::point);
  }

  private void renew() {
    if (carved == null) {
      return;
    }
    carved.renew();
    if (carved.size() > polygonRoom || carved.portalCount() > portalRoom) {
      polygonRoom = carved.size() + carved.size() / 8 + SPARE_ROOM;
      portalRoom = carved.portalCount() + carved.portalCount() / 8 + SPARE_ROOM;
      ray = new Ray(carved, polygonRoom);
      search = new Search(carved, portalRoom);
    }
  }

  private @Nullable Route straight(Spot start, Spot goal, Status onArrival) {
    if (!ray.cast(start, goal, corridor)) {
      return null;
    }
    List<Point> points = new ArrayList<>(List.of(start.point()));
    follow(new Leg(start, goal, corridor), points);
    return new Route(onArrival, points);
  }

  private Route searched(Spot start, Spot goal, Status onArrival) {
    List<Point> points = new ArrayList<>(List.of(start.point()));
    Spot end = search.run(start, goal, corridor);
    Spot from = start;
    int first = 0;
    for (int i = 0; i < corridor.size(); i++) {
      Portal portal = corridor.get(i);
      Point landing = portal.landing();
      if (landing != null) {
        walk(from, new Spot(portal.from(), portal.left()), corridor.subList(first, i), points);
        points.add(landing);
        from = new Spot(portal.to(), landing);
        first = i + 1;
      }
    }
    walk(from, end, corridor.subList(first, corridor.size()), points);
    return new Route(end.polygon() == goal.polygon() ? onArrival : Status.PARTIAL, points);
  }

  /** Adds the way over the ground, between two links or the route's ends. */
  private void walk(Spot from, Spot to, List<Portal> crossed, List<Point> points) {
    boolean isWholeRoute = crossed.size() == corridor.size();
    if (isWholeRoute || !from.point().equals(to.point())) {
      legs(from, to, crossed).forEach(leg -> follow(leg, points));
    }
  }

  private List<Leg> legs(Spot start, Spot end, List<Portal> corridor) {
    List<Leg> legs = new ArrayList<>();
    Spot from = start;
    int first = 0;
    for (Turn turn : Funnel.turns(start.point(), end.point(), corridor)) {
      Spot to = new Spot(corridor.get(turn.portal()).from(), turn.point());
      append(new Leg(from, to, corridor.subList(first, turn.portal())), legs);
      from = to;
      first = turn.portal();
    }
    append(new Leg(from, end, corridor.subList(first, corridor.size())), legs);
    return legs;
  }

  /** A corridor may pass a vertex in open ground on the wrong side. Such a turn is dropped here. */
  private void append(Leg leg, List<Leg> legs) {
    Leg longest = leg;
    List<Portal> shortcut = new ArrayList<>();
    while (!legs.isEmpty() && ray.cast(legs.getLast().from, leg.to, shortcut)) {
      longest = new Leg(legs.removeLast().from, leg.to, shortcut);
    }
    legs.add(longest);
  }

  private void follow(Leg leg, List<Point> points) {
    List<Polygon> ground = new ArrayList<>(leg.crossed.size() + 1);
    ground.add(graph.polygon(leg.from.polygon()));
    leg.crossed.forEach(portal -> ground.add(graph.polygon(portal.to())));
    Slopes.follow(leg.from.point(), leg.to.point(), ground, points);
    points.add(leg.to.point());
  }
}
