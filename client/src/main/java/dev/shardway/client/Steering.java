package dev.shardway.client;

import dev.shardway.proto.SteerEvent;
import java.util.List;

/** A report of direct control, which is carried on until the next is overdue. */
record Steering(Position from, long start, float heading, float speed, SteerEvent event)
    implements Motion {
  private static final long CARRIED_NANOS = 500_000_000;

  @Override
  public List<Position> points() {
    return List.of(from);
  }

  @Override
  public Position positionAt(long now) {
    double metres = velocity() * Math.clamp(now - start, 0L, CARRIED_NANOS) / 1e9;
    double angle = Math.toRadians(heading);
    return new Position(
        (float) (from.x() + metres * Math.sin(angle)),
        from.y(),
        (float) (from.z() + metres * Math.cos(angle)));
  }

  @Override
  public float headingAt(long now) {
    return heading;
  }

  @Override
  public boolean isOverAt(long now) {
    return velocity() == 0 || now - start >= CARRIED_NANOS;
  }

  private double velocity() {
    return switch (event) {
      case FORWARD, JUMP -> speed;
      case BACK -> -speed;
      case IDLE, UNRECOGNIZED -> 0;
    };
  }
}
