package dev.shardway.game;

/** A position in metres, Y up. */
public record Point(float x, float y, float z) {
  public float distance(Point other) {
    double dx = (double) other.x - x;
    double dy = (double) other.y - y;
    double dz = (double) other.z - z;
    return (float) Math.sqrt(dx * dx + dy * dy + dz * dz);
  }

  /** The distance as seen from above. */
  public float groundDistance(Point other) {
    return distance(new Point(other.x, y, other.z));
  }

  public boolean isFinite() {
    return Float.isFinite(x) && Float.isFinite(y) && Float.isFinite(z);
  }

  public Point towards(Point other, double fraction) {
    return new Point(
        (float) (x + (other.x - x) * fraction),
        (float) (y + (other.y - y) * fraction),
        (float) (z + (other.z - z) * fraction));
  }
}
