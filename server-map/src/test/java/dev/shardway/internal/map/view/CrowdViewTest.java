package dev.shardway.internal.map.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import dev.shardway.game.EntityId;
import dev.shardway.game.Point;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.connection.ViewBatch;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.EntityIds;
import dev.shardway.internal.map.space.Steering;
import dev.shardway.internal.map.space.Watcher;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_Moves;
import dev.shardway.proto.SteerEvent;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A crowd steers, and clients draw it from nothing but their bytes. */
class CrowdViewTest {
  private static final long TICK = 50_000_000;
  private static final long SESSIONS = InstanceId.service(1, 0).value() + 100;
  private static final int CROWD = 400;
  private static final double SPEED = 4.5;

  private record Drawn(double x, double z, int course, int speed, long time, long carried) {
    double distanceTo(Runner runner, long now) {
      double metres = speed / 100.0 * Math.min(now - time, carried) / 1e9;
      double angle = Math.toRadians(course);
      return Math.hypot(
          x + metres * Math.sin(angle) - runner.x, z + metres * Math.cos(angle) - runner.z);
    }
  }

  private final class Runner {
    double x = random.nextDouble(-40, 40);
    double z = random.nextDouble(-40, 40);
    double goalX = x;
    double goalZ = z;
    int heading;
    final Entity entity =
        world.add(
            EntityInfo.newBuilder().setSpeed(500),
            new Components(),
            new Point((float) x, 0, (float) z),
            0);

    void run() {
      x += SPEED * TICK / 1e9 * Math.sin(Math.toRadians(heading));
      z += SPEED * TICK / 1e9 * Math.cos(Math.toRadians(heading));
    }

    void turnAndReport() {
      if (Math.hypot(goalX - x, goalZ - z) < 3) {
        double reach = random.nextInt(3) == 0 ? 6 : 80;
        goalX = Math.clamp(x + random.nextDouble(-reach, reach), -40, 40);
        goalZ = Math.clamp(z + random.nextDouble(-reach, reach), -40, 40);
      }
      double wanted =
          Math.IEEEremainder(Math.toDegrees(Math.atan2(goalX - x, goalZ - z)) - heading, 360);
      heading = Math.floorMod(heading + Math.round(Math.clamp(wanted, -18, 18)), 360);
      world.steer(
          entity,
          new Point((float) x, 0, (float) z),
          new Steering(heading, 450, SteerEvent.FORWARD),
          now);
    }
  }

  private final class Screen implements Moves.Reader {
    final Runner self;
    final Map<Integer, Drawn> drawn = new HashMap<>();
    long bytes;

    Screen(Runner self) {
      this.self = self;
    }

    void take(ByteBuf frames) {
      bytes += frames.readableBytes();
      try {
        for (Message message : ViewFramesTest.parse(frames)) {
          switch (message) {
            case M2C_Enter enter -> Moves.read(enter.getMoves(), this);
            case M2C_Moves moves -> Moves.read(moves.getMoves(), this);
            case M2C_Leave leave -> leave.getEntityIdsList().forEach(drawn::remove);
            default -> throw new AssertionError(message);
          }
        }
      } catch (IOException e) {
        throw new AssertionError(e);
      }
    }

    @Override
    public void walk(int id, int[] points) {
      steer(id, points, 0, 0, 0);
    }

    @Override
    public void steer(int id, int[] at, int heading, int speed, int event) {
      int velocity = event == SteerEvent.IDLE_VALUE ? 0 : speed;
      drawn.put(id, new Drawn(at[0] / 100.0, at[2] / 100.0, heading, velocity, now, 10 * TICK));
    }

    @Override
    public void run(int id, int[] at, Moves.Run run) {
      drawn.put(
          id, new Drawn(at[0] / 100.0, at[2] / 100.0, run.course(), run.speed(), now, 100 * TICK));
    }
  }

  /** Of the entities within some distance of a watcher. */
  private static final class Band {
    int due;
    final List<Double> errors = new ArrayList<>();

    double shown() {
      return (double) errors.size() / due;
    }

    double worst() {
      return Collections.max(errors);
    }
  }

  private final Random random = new Random(1);
  private final World world = new World(40, 0, new EntityIds());
  private final Map<Long, Screen> screens = new HashMap<>();
  private final List<Runner> runners = new ArrayList<>();
  private final Band near = new Band();
  private final Band far = new Band();
  private final Broadcaster broadcaster =
      new Broadcaster(
          (_, batch) ->
              ViewBatch.read(
                  batch,
                  batch.length,
                  ByteBufAllocator.DEFAULT,
                  (session, frames, _) -> screens.get(session).take(frames.duplicate())));
  private long now;

  @ParameterizedTest
  @CsvSource({"1, 35, 0.6", "2, 13, 1.5"})
  void everyPictureStaysWithinItsTolerance(int level, int bytesForEach, double farError) {
    double bytes = play(level, 0);

    assertThat(bytes).isLessThan(bytesForEach * CROWD);
    assertThat(near.shown()).isGreaterThan(0.999);
    assertThat(far.shown()).isGreaterThan(0.999);
    assertThat(near.errors.stream().filter(error -> error > 0.5).count())
        .isLessThan(near.due / 100);
    assertThat(far.worst()).isLessThan(farError);
  }

  @Test
  void pastItsBudgetAViewGetsCoarserBeforeItLosesAnybody() {
    assertThat(play(2, 4_300)).isLessThan(4_300);
    assertThat(far.shown()).isGreaterThan(0.999);
    assertThat(far.worst()).isBetween(1.5, 3.5);
  }

  @ParameterizedTest
  @CsvSource({"1, 6000", "2, 1800"})
  void farPastItsBudgetAViewLosesTheFarFirst(int level, int budget) {
    assertThat(play(level, budget)).isBetween(0.5 * budget, 1.0 * budget);
    assertThat(near.shown()).isGreaterThan(0.97);
    assertThat(far.shown()).isLessThan(0.9);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void oneWhoseReportsStopIsShownWhereTheServerHasIt(int level) {
    play(level, 0);
    for (int tick = 0; tick < 15; tick++) {
      tick();
    }

    assertThat(world.isStill()).isTrue();
    Screen screen = screens.get(SESSIONS);
    assertThat(screen.drawn).hasSizeGreaterThan(100);
    screen.drawn.forEach(
        (id, drawn) -> {
          Point at = world.find(new EntityId(id)).orElseThrow().walk().destination();
          assertThat(drawn.speed()).isZero();
          assertThat(Math.hypot(drawn.x() - at.x(), drawn.z() - at.z())).isLessThan(0.01);
        });
  }

  /** Returns the bytes a second that a watcher gets, once the crowd has spread. */
  private double play(int level, int budget) {
    for (int i = 0; i < CROWD; i++) {
      runners.add(new Runner());
    }
    for (int i = 0; i < 4; i++) {
      screens.put(SESSIONS + i, new Screen(runners.get(i)));
      world.watch(new Watcher(runners.get(i).entity, SESSIONS + i, level, false, budget));
    }
    for (int tick = 0; tick < 400; tick++) {
      for (int i = 0; i < CROWD; i++) {
        if ((i + tick) % 2 == 0) {
          runners.get(i).turnAndReport();
        }
        runners.get(i).run();
      }
      tick();
      if (tick == 100) {
        screens.values().forEach(screen -> screen.bytes = 0);
      } else if (tick > 100) {
        screens.values().forEach(this::look);
      }
    }
    return screens.values().stream().mapToLong(screen -> screen.bytes).average().orElseThrow() / 15;
  }

  private void tick() {
    now += TICK;
    world.tick(now, audience -> broadcaster.publish(audience, now, now / 1_000_000));
    broadcaster.flush();
  }

  private void look(Screen screen) {
    for (Runner other : runners) {
      double distance = Math.hypot(other.x - screen.self.x, other.z - screen.self.z);
      if (distance <= 39) {
        Band band = distance <= 15 ? near : far;
        band.due++;
        Drawn drawn = screen.drawn.get(other.entity.id().value());
        if (drawn != null) {
          band.errors.add(drawn.distanceTo(other, now));
        }
      }
    }
  }
}
