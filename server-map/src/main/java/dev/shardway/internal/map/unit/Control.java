package dev.shardway.internal.map.unit;

import com.google.protobuf.Message;
import dev.shardway.game.Point;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Flight;
import dev.shardway.internal.map.space.Pilot;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.SpeedCheck;
import dev.shardway.internal.map.space.Steering;
import dev.shardway.internal.map.space.Walk;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.C2M_Steer;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.Locomotion;
import dev.shardway.proto.M2C_Correction;
import dev.shardway.proto.M2C_Slide;
import dev.shardway.proto.M2C_Turn;
import dev.shardway.proto.SteerEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A player's control of its entity, by clicks or by reports, and the game's hold over that. */
public final class Control implements Pilot {
  private static final String CORRECTED =
      "put back a unit whose client reported an impossible position";
  private static final int FULL_CIRCLE = 360;
  private static final int STAMPS_PER_EPOCH = 1 << 10;

  /** A report within so many metres of a slide's way may come from a client that plays it late. */
  private static final float BESIDE_SLIDE = 0.3f;

  /** A shorter step over the ground tells nothing of a slope, in metres. */
  private static final float LEAST_RUN = 0.05f;

  private final Actor unit;
  private final UnitSession session;
  private final Space space;
  private final Entity entity;
  private final Latency latency;
  private final double firstDebt;
  private @Nullable SpeedCheck check;
  private int stamp;

  /** The last slide, until the client has reported since or has been corrected. */
  private @Nullable Walk slide;

  /** From a border's crossing until the Gate has followed. */
  private boolean isBetweenRegions;

  /** The last order of each kind that was given meanwhile. */
  private final SequencedMap<Class<?>, Message> unsent = new LinkedHashMap<>(0);

  /** The character's epoch makes the stamps differ from those of its former scenes. */
  Control(Actor unit, UnitSession session, Space space, Entity entity, long epoch, double debt) {
    this.unit = unit;
    this.session = session;
    this.space = space;
    this.entity = entity;
    latency = new Latency(session);
    firstDebt = debt;
    // Its client has been told of a slide that began before the scene moved.
    slide = entity.isSliding(unit.now()) && session.level() >= 2 ? entity.walk() : null;
    stamp = (int) epoch * STAMPS_PER_EPOCH;
  }

  double debt() {
    return check == null ? firstDebt : check.debt();
  }

  int stamp() {
    return stamp;
  }

  /** Whether a crossing should wait, since the next region would not know what to allow for. */
  public boolean isUnsettled() {
    long now = unit.now();
    return (slide != null && now - slide.end() < latency.grace().toNanos())
        || (check != null && check.isLenient(now));
  }

  public void packInto(PackedCrossing.Builder crossing) {
    crossing.setStamp(stamp);
    if (check != null) {
      crossing
          .setFormerSpeed(check.allowedSpeed(unit.now()))
          .setFormerSpeedNanos(check.graceLeft(unit.now()).toNanos());
    }
    latency.roundTrip().ifPresent(trip -> crossing.setRoundTripNanos(trip.toNanos()));
  }

  /** The stamp stays, so that the reports on their way still count. */
  void goOnFrom(PackedCrossing crossing) {
    stamp = crossing.getStamp();
    isBetweenRegions = true;
    if (crossing.getFormerSpeedNanos() > 0) {
      check(crossing.getFormerSpeed())
          .speedChanged(unit.now(), Duration.ofNanos(crossing.getFormerSpeedNanos()));
    }
    if (crossing.hasRoundTripNanos()) {
      latency.assume(Duration.ofNanos(crossing.getRoundTripNanos()));
    }
  }

  /** A session has just been told that a view begins. */
  void greeted() {
    if (!isBetweenRegions || latency.roundTrip().isEmpty()) {
      latency.greeted(unit.now());
    }
    isBetweenRegions = false;
    unsent.values().forEach(session::tellSession);
    unsent.clear();
  }

  private void order(Message order) {
    if (!isBetweenRegions) {
      session.tellSession(order);
    } else {
      unsent.putLast(order.getClass(), order);
    }
  }

  Latency latency() {
    return latency;
  }

  /** Empty while it is not known. */
  public Optional<Duration> roundTrip() {
    latency.refresh(unit.now());
    return latency.roundTrip();
  }

  /** On the navmesh, under the entity or where it last was so. */
  Point ground() {
    return Flight.groundOf(entity, unit.now(), space.pathfinder());
  }

  void click(Frame_ClickMap click) {
    space.movement().walk(entity, new Point(click.getX(), click.getY(), click.getZ()));
  }

  void steer(C2M_Steer report) {
    long now = unit.now();
    Point reported =
        new Point(
            Moves.metres(report.getX()), Moves.metres(report.getY()), Moves.metres(report.getZ()));
    if (entity.isSliding(now)
        || space.movement().isOnLink(entity, now)
        || isOfSlide(report, reported, now)
        || report.getStamp() != stamp) {
      return;
    }
    latency.refresh(now);
    SpeedCheck.Verdict verdict = check().judge(reported, now);
    if (verdict.isAccepted()) {
      space
          .world()
          .steer(entity, verdict.position(), steeringOf(report, verdict.position(), now), now);
    } else {
      correct(verdict.position());
    }
  }

  private void put(Point at) {
    space.movement().setDown(entity, at, unit.now());
  }

  /** Sets the entity down, at the end of a journey within the scene. */
  public void arriveAt(Point at) {
    space.movement().setLocomotion(entity, Locomotion.ON_FOOT, 0);
    put(at);
  }

  /** Ends flying or swimming. A client that steers falls by itself, unless nothing is under it. */
  public void land() {
    long now = unit.now();
    Point at = entity.walk().positionAt(now);
    Point ground = ground();
    Steering steering = entity.steering();
    space.movement().setLocomotion(entity, Locomotion.ON_FOOT, 0);
    if (steering == null || Flight.groundUnder(at, space.pathfinder()).isEmpty()) {
      put(ground);
    } else {
      space
          .world()
          .steer(
              entity,
              ground,
              new Steering(
                  steering.heading(), steering.course(), steering.speed(), 0, steering.event()),
              now);
      check().landed(at.y(), now, latency.grace());
    }
  }

  @Override
  public void speedChanged(float former) {
    check(former).speedChanged(unit.now(), latency.grace());
    latency.refresh(unit.now());
  }

  @Override
  public void turned() {
    if (session.level() >= 2) {
      order(M2C_Turn.newBuilder().setHeading(entity.heading(unit.now())).build());
    }
  }

  @Override
  public void slideBegan() {
    if (session.level() < 2) {
      return;
    }
    Walk walk = entity.walk();
    Instant end = unit.strand().clock().instant().plusNanos(walk.end() - unit.now());
    slide = walk;
    order(
        M2C_Slide.newBuilder()
            .setX(Moves.centimetres(walk.destination().x()))
            .setY(Moves.centimetres(walk.destination().y()))
            .setZ(Moves.centimetres(walk.destination().z()))
            .setStamp(++stamp)
            .setEnd((int) end.toEpochMilli())
            .build());
  }

  /** An older client is put there. So is one whose slide something has cut short. */
  @Override
  public void slideEnded(Walk ended) {
    if (slide == null || !slide.destination().equals(ended.destination())) {
      setDown(ended.destination());
    }
  }

  /** Whether the report was sent before the client had finished the last slide, or ignores it. */
  private boolean isOfSlide(C2M_Steer report, Point reported, long now) {
    if (slide == null) {
      return false;
    }
    boolean isCurrent = report.getStamp() == stamp;
    if (now - slide.end() < latency.grace().toNanos()) {
      Point end = slide.destination();
      Point start = slide.points().getFirst();
      float left = reported.groundDistance(end);
      return !isCurrent
          || (left > BESIDE_SLIDE
              && start.groundDistance(reported) + left < start.groundDistance(end) + BESIDE_SLIDE);
    }
    slide = null;
    if (!isCurrent) {
      correct(entity.walk().positionAt(now));
    }
    return !isCurrent;
  }

  private void correct(Point at) {
    unit.loop().incidents().count(CORRECTED, unit.toString());
    put(at);
  }

  @Override
  public void setDown(Point at) {
    slide = null;
    order(
        M2C_Correction.newBuilder()
            .setX(Moves.centimetres(at.x()))
            .setY(Moves.centimetres(at.y()))
            .setZ(Moves.centimetres(at.z()))
            .setStamp(++stamp)
            .build());
  }

  private SpeedCheck check() {
    return check(entity.speed());
  }

  /** It is made at first use, since most players only click. */
  private SpeedCheck check(float speedSoFar) {
    if (check == null) {
      check = new SpeedCheck(space.pathfinder(), entity, speedSoFar, firstDebt, unit.now());
    }
    return check;
  }

  private Steering steeringOf(C2M_Steer report, Point to, long now) {
    int most = entity.info().getSpeed();
    int heading = Integer.remainderUnsigned(report.getHeading(), FULL_CIRCLE);
    int speed = (int) Math.min(Integer.toUnsignedLong(report.getSpeed()), most);
    SteerEvent event =
        report.getEvent() == SteerEvent.UNRECOGNIZED ? SteerEvent.IDLE : report.getEvent();
    int course =
        report.hasCourse()
            ? Integer.remainderUnsigned(report.getCourse(), FULL_CIRCLE)
            : Moves.usualCourse(heading, event.getNumber());
    int climb =
        event == SteerEvent.IDLE ? 0 : (int) Math.clamp(climbTo(to, speed, now), -most, most);
    return new Steering(heading, course, speed, climb, event);
  }

  /** In centimetres a second, by the slope of the last step. A fall from a ledge has none. */
  private double climbTo(Point to, int speed, long now) {
    Point from = entity.walk().positionAt(now);
    float rise = to.y() - from.y();
    float run = from.groundDistance(to);
    if (run > LEAST_RUN) {
      return entity.isOnFoot() && Math.abs(rise) > run ? 0 : speed * rise / run;
    }
    double seconds = Math.max(1, now - entity.walk().start()) / 1e9;
    return entity.isOnFoot() ? 0 : 100 * rise / seconds;
  }
}
