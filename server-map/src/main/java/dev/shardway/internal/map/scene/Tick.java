package dev.shardway.internal.map.scene;

import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Timer;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.view.Broadcaster;
import dev.shardway.internal.proto.M2G_View;
import dev.shardway.internal.wire.MessageType;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Moves a scene on, and tells clients what they see. It sleeps while there is nothing to do. */
final class Tick {
  private static final int VIEW = MessageType.of(M2G_View.class).opcode();

  /** So that a scene in which something happens now and then keeps its timer. */
  private static final int IDLE_TICKS_BEFORE_SLEEP = 20;

  private final Actor scene;
  private final Duration period;
  private final Space space;
  private final Script script;
  private final Survey survey;
  private final Roster roster;
  private final @Nullable SceneRegion region;
  private final Broadcaster broadcaster;

  /** When it began, for the beat that it keeps through its sleep. */
  private OptionalLong origin = OptionalLong.empty();

  private @Nullable Timer timer;
  private @Nullable Timer surveying;
  private int idleTicks;

  /** Since the last tick, whether it has run or not. */
  private @Nullable Timer catchingUp;

  Tick(
      Actor scene,
      Duration period,
      Space space,
      Script script,
      Survey survey,
      Roster roster,
      @Nullable SceneRegion region) {
    this.region = region;
    this.scene = scene;
    this.period = period;
    this.space = space;
    this.script = script;
    this.survey = survey;
    this.roster = roster;
    broadcaster = new Broadcaster((gate, batch) -> scene.tell(gate, VIEW, batch));
  }

  void begin() {
    // The regions of a loop tick together, so that their news leaves in one write.
    origin = OptionalLong.of(region == null ? scene.now() : 0);
    wake();
  }

  void wake() {
    idleTicks = 0;
    if (timer == null && origin.isPresent()) {
      timer = scene.every(untilBeat(), period, this::beat);
      if (surveying == null) {
        surveying = scene.every(Survey.PERIOD, this::takeSurvey);
      }
    }
  }

  /**
   * Sends views out of turn, if a client that has had none for so long would otherwise miss a tick.
   * At most once between two ticks, or a crowd at a border would multiply the scene's work.
   */
  void catchUp(Duration gap) {
    Duration tolerated = period.plus(period.dividedBy(2));
    if (catchingUp == null
        && origin.isPresent()
        && gap.plus(untilBeat()).compareTo(tolerated) > 0) {
      catchingUp = scene.after(Duration.ZERO, this::flush);
    }
  }

  /** Tells clients of all that has happened since the last tick. */
  void flush() {
    long now = scene.now();
    long clock = scene.strand().clock().instant().toEpochMilli();
    try {
      space
          .world()
          .tick(
              now,
              audience -> {
                space.wanderers().notice(audience, now);
                script.seen(audience);
                broadcaster.publish(audience, now, clock);
              });
    } finally {
      broadcaster.flush();
      if (region != null) {
        region.border().ticked();
      }
    }
    script.afterTick();
  }

  private Duration untilBeat() {
    return period.minusNanos(Math.floorMod(scene.now() - origin.orElseThrow(), period.toNanos()));
  }

  /** The figures of a sleeping scene without players cannot change, but for a region's load. */
  private void takeSurvey() {
    boolean hasTicked = survey.take(roster.units());
    if (!hasTicked && timer == null && roster.isEmpty() && region == null && surveying != null) {
      surveying.cancel();
      surveying = null;
    }
  }

  private void beat() {
    scene.doing("tick");
    long start = scene.now();
    if (catchingUp != null) {
      // On a loop that runs late, the tick often comes first.
      catchingUp.cancel();
      catchingUp = null;
    }
    if (space.reminders().tick(start)) {
      script.deliver();
    }
    script.beforeTick();
    space.paths().tick();
    space.wanderers().tick(scene.now());
    flush();
    if (region != null) {
      region.beat();
    }
    survey.ticked(scene.now() - start);
    if (!space.isStill() || script.needsTick() || (region != null && region.needsTick())) {
      idleTicks = 0;
    } else if (++idleTicks >= IDLE_TICKS_BEFORE_SLEEP && timer != null) {
      timer.cancel();
      timer = null;
    }
  }
}
