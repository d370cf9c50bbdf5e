package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import dev.shardway.internal.nav.Funnel.Turn;
import dev.shardway.internal.nav.Route.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Answers queries on one mesh. It reuses its working memory, so it is not thread-safe. */
public final class Pathfinder {
  /** How many metres beside the mesh a point may lie. */
  public static final float REACH = 5;

  /** How many metres above or below the mesh a point may lie. */
  public static final float VERTICAL_REACH = 30;

  /** How many polygon edges one search may cross before it settles for a partial route. */
  public static final int MAX_STEPS = 8192;

  /** A straight part of a route. */
  private record Leg(Spot from, Spot to, List<Portal> crossed) {}

  private final Graph graph;
  private final Locator locator;
  private final Scatter scatter;
  private final Ray ray;
  private final Search search;
  private final List<Portal> corridor = new ArrayList<>();

  Pathfinder(Graph graph, Locator locator, Scatter scatter) {
    this.graph = graph;
    this.locator = locator;
    this.scatter = scatter;
    ray = new Ray(graph);
    search = new Search(graph);
  }

  /** Both ends are first moved onto the mesh, as by {@link #nearest}. Never throws. */
  public Route find(Point from, Point to) {
    Spot start = locator.locate(from, Locator.ANY_ISLAND);
    Spot goal = locator.locate(to, Locator.ANY_ISLAND);
    if (start == null || goal == null) {
      return Route.NONE;
    }
    int island = graph.islandOf(start.polygon());
    if (graph.islandOf(goal.polygon()) == island) {
      return route(start, goal, Status.COMPLETE);
    }
    // A goal that can be reached spares the search from flooding the island.
    Spot beside = locator.locate(to, island);
    return route(start, beside == null ? goal : beside, Status.PARTIAL);
  }

  /**
   * The mesh's closest point within {@link #REACH} and {@link #VERTICAL_REACH}. A metre of height
   * counts as half a metre sideways.
   */
  public Optional<Point> nearest(Point point) {
    return Optional.ofNullable(locator.locate(point, Locator.ANY_ISLAND)).map(Spot::point);
  }

  /** As {@link #find}, if the way is straight. That costs far less than a search. */
  public Optional<Route> findStraight(Point from, Point to) {
    Spot start = locator.locate(from, Locator.ANY_ISLAND);
    Spot goal = locator.locate(to, Locator.ANY_ISLAND);
    if (start == null || goal == null) {
      return Optional.of(Route.NONE);
    }
    return Optional.ofNullable(straight(start, goal, Status.COMPLETE));
  }

  /** As {@link #nearest}, among the points that can be walked to from {@code from}. */
  public Optional<Point> nearestReachable(Point from, Point point) {
    return Optional.ofNullable(locator.locate(from, Locator.ANY_ISLAND))
        .map(start -> locator.locate(point, graph.islandOf(start.polygon())))
        .map(Spot::point);
  }

  /** A point drawn evenly from the largest connected part of the mesh, so never from a roof. */
  public Point randomPoint(RandomGenerator random) {
    return scatter.next(random);
  }

  private @Nullable Route straight(Spot start, Spot goal, Status onArrival) {
    if (!ray.cast(start, goal, corridor)) {
      return null;
    }
    List<Point> points = new ArrayList<>(List.of(start.point()));
    follow(new Leg(start, goal, corridor), points);
    return new Route(onArrival, points);
  }

  private Route route(Spot start, Spot goal, Status onArrival) {
    Route straight = straight(start, goal, onArrival);
    if (straight != null) {
      return straight;
    }
    List<Point> points = new ArrayList<>(List.of(start.point()));
    Spot end = search.run(start, goal, corridor);
    legs(start, end).forEach(leg -> follow(leg, points));
    return new Route(end.polygon() == goal.polygon() ? onArrival : Status.PARTIAL, points);
  }

  private List<Leg> legs(Spot start, Spot end) {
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
