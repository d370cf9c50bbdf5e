package dev.shardway.internal.map.scene;

import dev.shardway.game.Point;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.design.MapRow;
import dev.shardway.internal.design.Navmeshes;
import dev.shardway.internal.design.SpawnPoint;
import dev.shardway.internal.nav.Disc;
import dev.shardway.internal.nav.NavMesh;
import dev.shardway.internal.nav.Pathfinder;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A map's ground, which all its scenes share.
 *
 * @param spots its spawn points by id, each moved onto the mesh
 */
public record Terrain(MapRow row, NavMesh mesh, Map<Integer, Spot> spots) {
  private static final int SCATTER_TRIES = 8;

  record Spot(Point centre, float radius) {
    /** Somewhere in the disc that can be walked to from its centre. */
    Point scatter(Pathfinder pathfinder, RandomGenerator random) {
      for (int i = 0; i < SCATTER_TRIES && radius > 0; i++) {
        Optional<Point> found =
            pathfinder.nearestReachable(centre, Disc.pointIn(centre, radius, random));
        if (found.isPresent()) {
          return found.get();
        }
      }
      return centre;
    }
  }

  /** A navmesh that is among {@code meshes} is not read again. */
  public static Map<Integer, Terrain> loadAll(
      Design design, Map<String, NavMesh> meshes, Path cache) {
    Map<Integer, Terrain> terrains = new HashMap<>();
    for (MapRow map : design.maps()) {
      NavMesh mesh = Navmeshes.of(map, design, meshes, cache);
      terrains.put(map.id(), new Terrain(map, mesh, spotsOf(map, mesh, design)));
    }
    return Collections.unmodifiableMap(terrains);
  }

  /** A random place within the spawn point at which players arrive. */
  public Point scatterAtSpawn(Pathfinder pathfinder, RandomGenerator random) {
    return spot(row.spawn()).scatter(pathfinder, random);
  }

  /** The map's own spawn point stands in for one that it does not have. */
  Spot spot(int id) {
    return Objects.requireNonNull(spots.getOrDefault(id, spots.get(row.spawn())));
  }

  private static Map<Integer, Spot> spotsOf(MapRow map, NavMesh mesh, Design design) {
    Pathfinder pathfinder = mesh.newPathfinder();
    Map<Integer, Spot> spots = new HashMap<>();
    for (SpawnPoint point : design.spawnPoints()) {
      if (point.map() == map.id()) {
        String problem =
            "the spawn point (%s, %s, %s) is not on the navmesh of the map %s"
                .formatted(point.x(), point.y(), point.z(), map.name());
        Point centre =
            pathfinder
                .nearest(new Point(point.x(), point.y(), point.z()))
                .orElseThrow(() -> Design.mistake(design.spawnPoints(), point, "x", problem));
        spots.put(point.id(), new Spot(centre, point.radius()));
      }
    }
    // Map.copyOf probes linearly, which makes a miss among consecutive ids walk through them all.
    return Collections.unmodifiableMap(spots);
  }
}
