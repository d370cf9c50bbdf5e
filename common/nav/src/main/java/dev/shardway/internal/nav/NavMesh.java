package dev.shardway.internal.nav;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardway.game.Point;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The walkable ground of a map. Immutable, and shared between threads. */
public final class NavMesh {
  private static final String BUILTIN = "builtin:";
  private static final int MAX_FILE_MIB = 128;

  private final Graph graph;
  private final Locator locator;
  private final Scatter scatter;

  NavMesh(List<Polygon> ground) {
    graph = new Graph(ground);
    locator = new Locator(graph);
    scatter = new Scatter(graph.mainland());
  }

  /**
   * Loads {@code builtin:town}, {@code builtin:dungeon}, {@code builtin:field}, or a file whose
   * content tells its format.
   *
   * @param cacheFolder where baked levels are kept, or null to bake each time
   * @throws NavException naming the source and what is wrong with it
   */
  public static NavMesh load(String source, @Nullable Path cacheFolder) {
    BakeCache cache = new BakeCache(cacheFolder);
    try {
      return new NavMesh(
          source.startsWith(BUILTIN)
              ? builtin(source.substring(BUILTIN.length()), cache)
              : file(Path.of(source), cache));
    } catch (NavException | IOException | InvalidPathException e) {
      String cause =
          switch (e) {
            case NoSuchFileException _ -> "no such file";
            case AccessDeniedException _ -> "permission denied";
            default -> e.getMessage();
          };
      throw new NavException("cannot load the map " + source + ": " + cause, e);
    }
  }

  public Pathfinder newPathfinder() {
    return new Pathfinder(graph, locator, scatter);
  }

  /** The corners of each convex polygon, for drawing. */
  public Stream<List<Point>> outlines() {
    return graph.polygons().map(Polygon::corners);
  }

  Graph graph() {
    return graph;
  }

  private static List<Polygon> builtin(String name, BakeCache cache) {
    DemoMap map = DemoMap.named(name);
    List<Triangle> level = map.level();
    // The mainland alone leaves out roofs and the insides of buildings.
    return cache.get(
        BakeCache.bytesOf(level, map.settings().toString().getBytes(UTF_8)),
        () -> new Graph(Baker.bake(level, map.settings())).mainland());
  }

  private static List<Polygon> file(Path file, BakeCache cache) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw new NavException("it is not a file");
    }
    if (attributes.size() > MAX_FILE_MIB << 20) {
      throw new NavException("it is larger than " + MAX_FILE_MIB + " MiB");
    }
    byte[] content = Files.readAllBytes(file);
    if (content.length == 0) {
      throw new NavException("it is empty");
    }
    if (DetourSet.matches(content)) {
      return DetourSet.read(content);
    }
    if (AstarGraph.matches(content)) {
      return AstarGraph.read(file);
    }
    return cache.get(
        content,
        () -> {
          List<Triangle> level = ObjReader.read(content);
          return Baker.bake(level, Baker.Settings.forExtent(Bounds.of(level)));
        });
  }
}
