package dev.shardway.internal.map;

import dev.shardway.internal.config.MapConfig;
import dev.shardway.internal.nav.NavMesh;
import dev.shardway.internal.nav.Point;
import java.nio.file.Path;
import java.util.List;

/** A map's ground, which all its scenes share. */
record Terrain(String name, NavMesh mesh, Point spawn) {
  static Terrain load(MapConfig map, Path cache) {
    NavMesh mesh = NavMesh.load(map.navmesh(), cache);
    Point spawn =
        mesh.newPathfinder()
            .nearest(point(map.spawn()))
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the spawn point %s of the map %s is not on its navmesh, %s"
                            .formatted(map.spawn(), map.name(), map.navmesh())));
    return new Terrain(map.name(), mesh, spawn);
  }

  static Point point(List<Float> xyz) {
    return new Point(xyz.get(0), xyz.get(1), xyz.get(2));
  }
}
