package dev.shardway.client;

/** A point on a map, in metres, with Y up. */
public record Position(float x, float y, float z) {
  public double distanceTo(Position other) {
    double dx = other.x - x;
    double dy = other.y - y;
    double dz = other.z - z;
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** In degrees from +Z towards +X: from 0 to under 360. */
  public float headingTo(Position other) {
    return (float) (Math.toDegrees(Math.atan2(other.x - x, other.z - z)) + 360) % 360;
  }
}
