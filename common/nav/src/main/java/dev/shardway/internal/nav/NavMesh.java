package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The walkable ground of a map. Immutable, and shared between threads. */
public final class NavMesh {
  private final Graph graph;
  private final Locator locator;

  NavMesh(List<Polygon> ground) {
    this(new Graph(ground));
  }

  NavMesh(Graph graph) {
    this(graph, new Locator(graph));
  }

  private NavMesh(Graph graph, Locator locator) {
    this.graph = graph;
    this.locator = locator;
  }

  /** With the default options, and warnings to the log. */
  public static NavMesh load(String source, @Nullable Path cacheFolder) {
    return load(
        source, LevelOptions.DEFAULT, cacheFolder, LoggerFactory.getLogger(NavMesh.class)::warn);
  }

  /**
   * Loads {@code builtin:town}, {@code builtin:dungeon}, {@code builtin:field}, or a file whose
   * content tells its format.
   *
   * @param cacheFolder where baked levels are kept, or null to bake each time
   * @param warnings hears of signs that the options are wrong, before a bake that may be long
   * @throws NavException naming the source and what is wrong with it
   */
  public static NavMesh load(
      String source, LevelOptions options, @Nullable Path cacheFolder, Consumer<String> warnings) {
    return MeshLoader.load(source, options, cacheFolder, warnings);
  }

  /** The same ground with more links. {@code stray} hears of each whose end is not on it. */
  public NavMesh withLinks(List<OffMeshLink> links, Consumer<OffMeshLink> stray) {
    if (links.size() > OffMeshLink.MAX_PER_MESH) {
      throw new NavException("it has over " + OffMeshLink.MAX_PER_MESH + " off-mesh links");
    }
    List<Portal> portals = new ArrayList<>();
    BiConsumer<Spot, Spot> join =
        (from, to) ->
            portals.add(
                new Portal(
                    graph.portalCount() + portals.size(),
                    from.polygon(),
                    to.polygon(),
                    from.point(),
                    from.point(),
                    to.point()));
    for (OffMeshLink link : links) {
      Spot from = endOf(link, link.from());
      Spot to = endOf(link, link.to());
      if (from == null || to == null) {
        stray.accept(link);
        continue;
      }
      join.accept(from, to);
      if (!link.isOneWay()) {
        join.accept(to, from);
      }
    }
    if (portals.isEmpty()) {
      return this;
    }
    Graph linked = new Graph(graph, portals);
    return new NavMesh(linked, new Locator(linked, locator));
  }

  private @Nullable Spot endOf(OffMeshLink link, Point end) {
    Spot spot = locator.locate(end, Locator.ANY_ISLAND);
    boolean isNear =
        spot != null
            && Plan.distance(spot.point(), end) <= link.reach() + Plan.TOUCH
            && Math.abs(spot.point().y() - end.y()) <= OffMeshLink.VERTICAL_REACH;
    return isNear ? spot : null;
  }

  /** As {@link Pathfinder#nearest}, without any scene's obstacles. */
  public Optional<Point> nearest(Point point) {
    return Optional.ofNullable(locator.locate(point, Locator.ANY_ISLAND)).map(Spot::point);
  }

  public Pathfinder newPathfinder() {
    return new Pathfinder(graph, locator);
  }

  /** The corners of each convex polygon, for drawing. */
  public Stream<List<Point>> outlines() {
    return graph.polygons().map(Polygon::corners);
  }

  /** A warning, if over a third of the ground cannot be walked to from any of these points. */
  public Optional<String> cutOffWarning(List<Point> starts) {
    IntPredicate reachable = reachableFrom(starts);
    double whole = 0;
    double cutOff = 0;
    for (int i = 0; i < graph.size(); i++) {
      double area = graph.polygon(i).area();
      whole += area;
      cutOff += reachable.test(i) ? 0 : area;
    }
    return cutOff * 3 > whole
        ? Optional.of(Math.round(100 * cutOff / whole) + "% of its ground cannot be reached")
        : Optional.empty();
  }

  /** Tests a polygon's index. If no start is on the mesh, its largest island stands in. */
  IntPredicate reachableFrom(List<Point> starts) {
    Set<Integer> islands = new HashSet<>();
    for (Point start : starts) {
      Spot spot = locator.locate(start, Locator.ANY_ISLAND);
      if (spot != null) {
        islands.add(graph.islandOf(spot.polygon()));
      }
    }
    if (islands.isEmpty()) {
      islands.add(graph.largestIsland());
    }
    return polygon -> islands.contains(graph.islandOf(polygon));
  }

  Graph graph() {
    return graph;
  }

  /** Whether a square of the plan, given by two corners, may hold some of its ground. */
  public boolean mayHaveGroundIn(Point least, Point most) {
    return locator.mayHaveGroundIn(least, most);
  }
}
