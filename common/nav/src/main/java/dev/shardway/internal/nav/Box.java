package dev.shardway.internal.nav;

import dev.shardway.game.Point;
import java.util.List;

/** An obstacle's shape: a box along the axes. Immutable; no two are equal. */
public final class Box {
  private static final int MAX_SIDE = 256;

  /** A box is at least this thick, so that a point cannot be on both sides of a wall. */
  private static final float MIN_SIDE = 0.1f;

  /** It grows by this, so that a door as wide as its doorway leaves no crack. */
  private static final float SEAL = 0.02f;

  /** Ground this far above or below its base is blocked, since a mesh is only near its floor. */
  private static final float FOOTING = 1;

  private final Window plan;
  private final float bottom;
  private final float top;

  /** Any two opposite corners. Throws {@link IllegalArgumentException}, which names the limit. */
  public Box(Point a, Point b) {
    for (Point corner : List.of(a, b)) {
      float furthest =
          Math.max(Math.abs(corner.x()), Math.max(Math.abs(corner.y()), Math.abs(corner.z())));
      if (!(furthest <= Bounds.MAX_COORDINATE)) {
        throw new IllegalArgumentException(
            "an obstacle's corners are numbers within %d m of the origin, and %s is not"
                .formatted(Bounds.MAX_COORDINATE, corner));
      }
    }
    if (Math.max(Math.abs(a.x() - b.x()), Math.abs(a.z() - b.z())) > MAX_SIDE) {
      throw new IllegalArgumentException("an obstacle is up to " + MAX_SIDE + " m long and wide");
    }
    plan =
        new Window(
            side(a.x(), b.x(), -1),
            side(a.z(), b.z(), -1),
            side(a.x(), b.x(), 1),
            side(a.z(), b.z(), 1));
    float base = Math.min(a.y(), b.y());
    bottom = base - FOOTING;
    top = Math.max(Math.max(a.y(), b.y()), base + FOOTING);
  }

  /** Whether a straight way meets it. One along its side does not. */
  public boolean blocks(Point from, Point to) {
    float touch = (float) Plan.TOUCH;
    Window inside =
        new Window(
            plan.minX() + touch, plan.minZ() + touch, plan.maxX() - touch, plan.maxZ() - touch);
    Window.Stretch within = inside.clip(from, to);
    return within != null && spans(List.of(within.start(), within.end()));
  }

  /** As seen from above. */
  public float distanceTo(Point p) {
    return (float)
        Plan.length(
            p.x() - Math.clamp(p.x(), plan.minX(), plan.maxX()),
            p.z() - Math.clamp(p.z(), plan.minZ(), plan.maxZ()));
  }

  Window plan() {
    return plan;
  }

  /** Whether ground that runs through these points' heights meets its own. */
  boolean spans(List<Point> ground) {
    return ground.stream().anyMatch(p -> p.y() >= bottom)
        && ground.stream().anyMatch(p -> p.y() < top);
  }

  /** In whole centimetres, so that the sides of two boxes leave no sliver between them. */
  private static float side(float a, float b, int outwards) {
    double half = Math.max(Math.abs((double) a - b), MIN_SIDE) / 2 + SEAL;
    return Math.round((((double) a + b) / 2 + outwards * half) * 100) / 100f;
  }
}
