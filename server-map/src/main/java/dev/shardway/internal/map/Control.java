package dev.shardway.internal.map;

import dev.shardway.game.Point;
import dev.shardway.internal.wire.Moves;
import dev.shardway.internal.world.Entity;
import dev.shardway.internal.world.SpeedCheck;
import dev.shardway.internal.world.Steering;
import dev.shardway.internal.world.Walk;
import dev.shardway.proto.C2M_Steer;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.M2C_Correction;
import dev.shardway.proto.SteerEvent;
import org.jspecify.annotations.Nullable;

/** A player's control of its entity, by clicks or by reports. */
final class Control {
  static final String CORRECTED = "put back a unit whose client reported an impossible position";

  private static final int FULL_CIRCLE = 360;
  private static final int STAMPS_PER_EPOCH = 1 << 10;

  private final Unit unit;
  private final Entity entity;
  private @Nullable SpeedCheck check;
  private int stamp;

  /** The epoch makes the stamps differ from those of the character's former scenes. */
  Control(Unit unit, Entity entity, long epoch) {
    this.unit = unit;
    this.entity = entity;
    stamp = (int) epoch * STAMPS_PER_EPOCH;
  }

  int stamp() {
    return stamp;
  }

  void click(Frame_ClickMap click) {
    unit.scene.paths.walk(entity, new Point(click.getX(), click.getY(), click.getZ()));
  }

  void steer(C2M_Steer report) {
    if (report.getStamp() != stamp) {
      return;
    }
    if (check == null) {
      check = new SpeedCheck(unit.scene.pathfinder, entity.speed(), entity.walk());
    }
    Point reported =
        new Point(
            Moves.metres(report.getX()), Moves.metres(report.getY()), Moves.metres(report.getZ()));
    SpeedCheck.Verdict verdict = check.judge(entity.walk(), reported, unit.now());
    if (verdict.isAccepted()) {
      unit.scene.world.steer(entity, verdict.position(), steeringOf(report), unit.now());
    } else {
      unit.loop().incidents().count(CORRECTED, "character " + unit.unitId());
      put(verdict.position());
    }
  }

  /** Sets the entity down, and tells a client that may be steering it. */
  void put(Point at) {
    unit.scene.world.move(entity, Walk.standing(at, unit.now()));
    unit.tether.tellSession(
        M2C_Correction.newBuilder()
            .setX(Moves.centimetres(at.x()))
            .setY(Moves.centimetres(at.y()))
            .setZ(Moves.centimetres(at.z()))
            .setStamp(++stamp)
            .build());
  }

  private Steering steeringOf(C2M_Steer report) {
    return new Steering(
        Integer.remainderUnsigned(report.getHeading(), FULL_CIRCLE),
        (int) Math.min(Integer.toUnsignedLong(report.getSpeed()), entity.info().getSpeed()),
        report.getEvent() == SteerEvent.UNRECOGNIZED ? SteerEvent.IDLE : report.getEvent());
  }
}
