package dev.shardway.internal.nav;

import dev.shardway.internal.nav.Funnel.Turn;
import dev.shardway.internal.nav.Route.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Answers queries on one mesh. It reuses its working memory, so it is not thread-safe. */
public final class Pathfinder {
  /** How many metres beside the mesh a point may lie. */
  public static final float REACH = 5;

  /** How many metres above or below the mesh a point may lie. */
  public static final float VERTICAL_REACH = 30;

  /** How many polygon edges one search may cross before it settles for a partial route. */
  public static final int MAX_STEPS = 8192;

  private final Graph graph;
  private final Locator locator;
  private final Scatter scatter;
  private final Ray ray;
  private final Search search;
  private final Funnel funnel;
  private final List<Portal> corridor = new ArrayList<>();

  Pathfinder(Graph graph, Locator locator, Scatter scatter) {
    this.graph = graph;
    this.locator = locator;
    this.scatter = scatter;
    ray = new Ray(graph);
    search = new Search(graph);
    funnel = new Funnel(ray);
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

  /** A point drawn evenly from the largest connected part of the mesh, so never from a roof. */
  public Point randomPoint(RandomGenerator random) {
    return scatter.next(random);
  }

  private Route route(Spot start, Spot goal, Status onArrival) {
    if (ray.cast(start.polygon(), start.point(), goal.polygon(), goal.point(), null, corridor)) {
      return new Route(
          onArrival,
          isLevel(start)
              ? List.of(start.point(), goal.point())
              : points(start, List.of(), goal.point()));
    }
    Spot end = search.run(start, goal, corridor);
    List<Turn> turns = funnel.pull(start.point(), end.point(), corridor);
    return new Route(
        end.polygon() == goal.polygon() ? onArrival : Status.PARTIAL,
        points(start, turns, end.point()));
  }

  private boolean isLevel(Spot start) {
    float height = start.point().y();
    boolean level = graph.polygon(start.polygon()).isLevelAt(height);
    for (int i = 0; level && i < corridor.size(); i++) {
      level = graph.polygon(corridor.get(i).to()).isLevelAt(height);
    }
    return level;
  }

  private List<Point> points(Spot start, List<Turn> turns, Point end) {
    List<Polygon> ground = new ArrayList<>(List.of(graph.polygon(start.polygon())));
    corridor.forEach(portal -> ground.add(graph.polygon(portal.to())));
    List<Point> points = new ArrayList<>(List.of(start.point()));
    int first = 0;
    for (int i = 0; i <= turns.size(); i++) {
      Turn turn = i < turns.size() ? turns.get(i) : new Turn(end, corridor.size());
      Point last = points.getLast();
      Point next = i + 1 < turns.size() ? turns.get(i + 1).point() : end;
      if (i < turns.size() && Plan.distanceToSegment(last, next, turn.point()) < Plan.TOUCH) {
        continue;
      }
      List<Polygon> under = ground.subList(first, turn.portal() + 1);
      if (!under.stream().allMatch(polygon -> polygon.isLevelAt(last.y()))) {
        Slopes.follow(last, turn.point(), under, points);
      }
      points.add(turn.point());
      first = turn.portal() + 1;
    }
    return points;
  }
}
