package dev.shardway.internal.map.space;

import dev.shardway.game.Point;
import dev.shardway.internal.nav.Pathfinder;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.Locomotion;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The orders that move an entity, and how they bear on each other. */
public final class Movement {
  /** In metres a second. */
  private static final float MAX_SPEED = 100;

  private static final Duration LONGEST_SLIDE = Duration.ofSeconds(10);

  /** In metres. */
  private static final float MAX_COORDINATE = 1_000_000;

  private static final float PRECISION = StraightWay.PRECISION;

  private final World world;
  private final Pathfinder pathfinder;
  private final Paths paths;

  Movement(World world, Pathfinder pathfinder, Paths paths) {
    this.world = world;
    this.pathfinder = pathfinder;
    this.paths = paths;
    world.onEnd(this::ended);
  }

  public static Point checked(Point point) {
    float most = Math.max(Math.abs(point.x()), Math.max(Math.abs(point.y()), Math.abs(point.z())));
    if (!(most <= MAX_COORDINATE)) {
      throw new IllegalArgumentException(
          "a point's coordinates are numbers up to 1,000,000 m, unlike those of " + point);
    }
    return point;
  }

  /** One that slides or has no speed sets out afterwards. */
  public void walk(Entity entity, Point target) {
    entity.finalHeading = -1;
    walkOn(entity, target);
  }

  /** As {@link #walk}, for one that had been told to go there before. */
  public void walkOn(Entity entity, Point target) {
    if (entity.speed() == 0 || (entity.isWalking() && entity.walk.isSlide())) {
      entity.heldTarget = target;
    } else {
      paths.walk(entity, target);
    }
  }

  /** Has it stand there, and tells a client that may be steering it. */
  public void setDown(Entity entity, Point at, long now) {
    world.move(entity, Walk.standing(at, now));
    entity.pilot.setDown(at);
  }

  /** As {@link #setDown}, for one that can go no further. A walker has then arrived. */
  public void halt(Entity entity, Point at, long now) {
    boolean wasWalking =
        entity.walk.points().size() > 1 && !entity.walk.isSlide() && !entity.walk.isOver(now);
    forgetTarget(entity);
    setDown(entity, at, now);
    if (wasWalking) {
      world.arriveInPlace(entity);
    }
  }

  /** Where it was told to walk, which may lie beyond its walk's end. */
  public Optional<Point> goalOf(Entity entity, long now) {
    return Optional.ofNullable(entity.heldTarget).or(() -> paths.goalOf(entity, now));
  }

  /** Where it would stand if it stopped now: one on an off-mesh link finishes that. */
  public Point restingPoint(Entity entity, long now) {
    return paths.landingOf(entity.walk, now).orElseGet(() -> entity.walk.positionAt(now));
  }

  public boolean isOnLink(Entity entity, long now) {
    return paths.landingOf(entity.walk, now).isPresent();
  }

  /** Where it is to walk, but has not set out for. */
  private Optional<Point> targetOf(Entity entity) {
    return Optional.ofNullable(entity.heldTarget).or(() -> paths.targetOf(entity));
  }

  public void forgetTarget(Entity entity) {
    entity.heldTarget = null;
    entity.finalHeading = -1;
    paths.forget(entity);
  }

  public void setSpeed(Entity entity, float speed, long now) {
    if (!(speed >= 0 && speed <= MAX_SPEED)) {
      throw new IllegalArgumentException("a speed is from 0 to 100 m/s, not " + speed);
    }
    if (Moves.centimetres(speed) == entity.info.getSpeed()) {
      return;
    }
    float former = entity.speed();
    Optional<Point> target = targetOf(entity);
    Optional<Point> goal = paths.goalOf(entity, now);
    Walk walk = entity.walk;

    world.describe(entity, entity.info.toBuilder().setSpeed(Moves.centimetres(speed)));
    if (!walk.isSlide() && !walk.isOver(now)) {
      boolean isRooted = entity.speed() == 0;
      world.move(
          entity,
          isRooted
              ? Walk.standing(restingPoint(entity, now), now)
              : new Walk(walk.rest(now), now, entity.speed()));
      entity.heldTarget = isRooted ? goal.orElse(null) : null;
    }
    if (target.isPresent() && entity.speed() == 0) {
      paths.forget(entity);
      entity.heldTarget = target.get();
    } else if (target.isPresent()) {
      entity.heldTarget = null;
      walkOn(entity, target.get());
    }
    entity.pilot.speedChanged(former);
  }

  /** A walker faces where it walks, so it turns at its end. */
  public void face(Entity entity, float degrees, long now) {
    if (!Float.isFinite(degrees)) {
      throw new IllegalArgumentException("a heading is a finite number of degrees, not " + degrees);
    }
    int heading =
        Math.floorMod(Math.round((double) degrees % Steering.FULL_CIRCLE), Steering.FULL_CIRCLE);
    if (entity.isSliding(now)) {
      keepingHeldTarget(
          entity,
          () -> world.move(entity, Walk.sliding(entity.walk.rest(now), now, entity.walk.speed())));
      entity.heading = heading;
      entity.isTurned = true;
    } else if (entity.isWalking() && entity.walk.points().size() > 1) {
      entity.finalHeading = heading;
      return;
    } else if (paths.targetOf(entity).isPresent()) {
      entity.finalHeading = heading;
      return;
    } else if (heading != entity.heading(now) || !entity.isTurned) {
      keepingHeldTarget(entity, () -> world.turn(entity, heading, now));
    } else {
      return;
    }
    entity.pilot.turned();
  }

  /** It ends a walk. A wall ends it early, at the same speed. */
  public void slide(Entity entity, Point target, Duration time, long now) {
    if (!time.isPositive() || time.compareTo(LONGEST_SLIDE) > 0) {
      throw new IllegalArgumentException("a slide takes more than 0 and up to 10 s, not " + time);
    }
    Point from = entity.walk.positionAt(now);
    float length =
        entity.isOnFoot() ? from.groundDistance(checked(target)) : from.distance(checked(target));
    float speed = (float) (length / (time.toNanos() / 1e9));
    if (speed > MAX_SPEED) {
      throw new IllegalArgumentException("a slide's speed is up to 100 m/s, not " + speed);
    }
    slide(entity, target, speed, now);
  }

  /** For a slide that a new obstacle is in the way of. */
  void slideAnew(Entity entity, long now) {
    Walk slide = entity.walk;
    keepingHeldTarget(entity, () -> slide(entity, slide.destination(), slide.speed(), now));
  }

  void keepingHeldTarget(Entity entity, Runnable change) {
    Point target = entity.heldTarget;
    change.run();
    if (target != null) {
      walkOn(entity, target);
    }
  }

  private void slide(Entity entity, Point target, float speed, long now) {
    Point from = restingPoint(entity, now);
    List<Point> way = straightWay(entity, from, target);
    forgetTarget(entity);
    boolean goesAnywhere = way.size() > 1 && from.distance(way.getLast()) >= PRECISION;
    if (goesAnywhere) {
      world.move(entity, Walk.sliding(way, now, Math.max(speed, PRECISION)));
      entity.isTurned = true;
    } else {
      world.move(entity, Walk.standing(from, now));
    }
    entity.pilot.slideBegan();
    if (!goesAnywhere) {
      entity.pilot.slideEnded(entity.walk);
    }
  }

  /** The ceiling is a height in metres. The entity stays where it is. */
  public void setLocomotion(Entity entity, Locomotion locomotion, float ceiling) {
    if (!(Math.abs(ceiling) <= MAX_COORDINATE)) {
      throw new IllegalArgumentException("a height is a number up to 1,000,000 m, not " + ceiling);
    }
    world.describe(
        entity,
        entity.info.toBuilder().setLocomotion(locomotion).setCeiling(Moves.centimetres(ceiling)));
  }

  /** Where the entity would be if it were put at that point: on the navmesh, or over it. */
  public Optional<Point> settled(Entity entity, Point at) {
    if (entity.info.getIsObject()) {
      return Optional.of(checked(at));
    }
    return pathfinder
        .nearest(Flight.footOf(entity, at, pathfinder))
        .map(ground -> Flight.lift(entity, List.of(ground), at, at.y()).getLast());
  }

  private List<Point> straightWay(Entity entity, Point from, Point target) {
    Point foot = Flight.footOf(entity, from, pathfinder);
    Point aim = new Point(target.x(), entity.isOnFoot() ? target.y() : foot.y(), target.z());
    StraightWay way = StraightWay.of(foot, aim, pathfinder);
    return Flight.lift(entity, way.points(), from, from.towards(target, way.share()).y());
  }

  private void ended(Entity entity, long now) {
    Walk walk = entity.walk;
    int heading = entity.finalHeading;
    entity.finalHeading = -1;
    if (heading >= 0) {
      face(entity, heading, now);
    }
    if (walk.isSlide()) {
      Point target = entity.heldTarget;
      entity.heldTarget = null;
      entity.pilot.slideEnded(walk);
      if (target != null) {
        walk(entity, target);
      }
    }
  }
}
