package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Draws points evenly from the largest connected part of a mesh, so never from a roof. */
final class Scatter {
  private final List<Triangle> triangles;
  private final double[] areaUpTo;

  Scatter(NavMesh mesh) {
    triangles =
        mesh.graph().mainland().stream().flatMap(polygon -> polygon.relief().stream()).toList();
    areaUpTo = new double[triangles.size()];
    double area = 0;
    for (int i = 0; i < areaUpTo.length; i++) {
      area += Math.abs(triangles.get(i).planArea());
      areaUpTo[i] = area;
    }
  }

  Point next(RandomGenerator random) {
    int found = Arrays.binarySearch(areaUpTo, random.nextDouble() * areaUpTo[areaUpTo.length - 1]);
    Triangle triangle = triangles.get(found < 0 ? -found - 1 : found);
    Point opposite = triangle.b().towards(triangle.c(), random.nextDouble());
    return triangle.a().towards(opposite, Math.sqrt(random.nextDouble()));
  }
}
