package dev.shardway.internal.map.space;

import dev.shardway.game.Point;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.SteerEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides when watchers need a move of an entity that they carry on in a straight line: when their
 * picture would be wrong by more than its track's tolerance. That is a steered entity, and at level
 * 1 also one that slides or walks at another speed than it was announced with.
 *
 * <p>Gradual changes wait for a beat that the whole scene shares, which halves the socket writes.
 */
final class Reckoning {
  /** A report counts for this long. Level 1 carries a move on for as long. */
  static final long REPORT_LASTS = 500_000_000;

  private static final long BEAT = 100_000_000;

  /** Ticks come a little early or late. */
  private static final long SLACK = 20_000_000;

  // A move is repeated before a client stops carrying it on.
  private static final long LEVEL_1_REPEAT = REPORT_LASTS - BEAT - SLACK;
  private static final long LEVEL_2_REPEAT = 4_000_000_000L;

  // In metres, at the next beat.
  private static final float FINE = 0.38f;
  private static final float COARSE = 1.2f;
  private static final float ROUGH = 3;

  /** A track that is this near its tolerance takes a move that a finer one sends anyway. */
  private static final float EARLY = 0.5f;

  private static final int SHARP_TURN = 45;
  private static final int SHARP_SPEED_CHANGE = 100;
  private static final int NOTICEABLE_TURN = 20;

  private final List<Entity> followed = new ArrayList<>();
  private final List<Entity> urgent = new ArrayList<>();
  private final Consumer<Entity> changed;
  private final Consumer<Entity> shifted;

  /** Small cells put the coarse tracks near. */
  private final float scale;

  private long lastBeat;
  private boolean hasBeaten;
  private boolean tellsLevel0;

  /** {@code changed} takes an entity that has news, and {@code shifted} one that may have none. */
  Reckoning(float cellSize, Consumer<Entity> changed, Consumer<Entity> shifted) {
    this.shifted = shifted;
    scale = Math.min(1, cellSize / 20);
    this.changed = changed;
  }

  /** Level 0 needs every report, so a scene pays for that only once it has had such a watcher. */
  void tellLevel0() {
    tellsLevel0 = true;
  }

  boolean isIdle() {
    return followed.isEmpty();
  }

  /** Whether watchers would see a report's difference from the last before the next beat. */
  static boolean isAbrupt(@Nullable Steering former, Steering next) {
    return former == null
        || !former.isMoving()
        || !next.isMoving()
        || former.event() != next.event()
        || Steering.between(former.course(), next.course()) > SHARP_TURN
        || Math.abs(former.speed() - next.speed()) > SHARP_SPEED_CHANGE;
  }

  void follow(Entity entity, boolean isUrgent) {
    if (!entity.isReckoned) {
      entity.isReckoned = true;
      followed.add(entity);
    }
    if (isUrgent) {
      urgent.add(entity);
    }
  }

  void tick(long now) {
    boolean isBeat = !hasBeaten || now - lastBeat >= BEAT - SLACK;
    List<Entity> due = List.copyOf(urgent);
    urgent.clear();
    if (isBeat) {
      hasBeaten = true;
      lastBeat = now;
      followed.forEach(entity -> entity.isReckoned = review(entity, now));
      followed.removeIf(entity -> !entity.isReckoned);
    } else {
      due.forEach(entity -> review(entity, now));
    }
  }

  /** Returns whether there will be more to tell without a new order or report. */
  private boolean review(Entity entity, long now) {
    if (entity.removed) {
      return false;
    }
    Steering steering = entity.steering;
    if (steering == null) {
      return reviewWalk(entity, now);
    }
    Point reported = entity.walk.destination();
    if (steering.isMoving() && now - entity.walk.start() >= REPORT_LASTS) {
      steering = Steering.standing(steering.heading());
      entity.steering = steering;
    }
    Picture truth = new Picture(steering.carry(reported, now - entity.walk.start()), now, steering);
    Point soon = truth.positionAt(now + BEAT);
    if (!tellsLevel0) {
      entity.legOrigin = reported;
      shifted.accept(entity);
    } else if (!reported.equals(entity.legOrigin)) {
      entity.hasNewLeg = true;
      tell(entity, Track.LEVEL_0);
    }
    reviewLevel1(entity, truth, soon, now + BEAT);
    reviewLevel2(entity, truth, soon);
    return steering.isMoving();
  }

  private boolean reviewWalk(Entity entity, long now) {
    Walk walk = entity.walk;
    if (!entity.isUnlikeLevel1Walk() || walk.isOver(now)) {
      if (entity.level1Picture != null) {
        entity.level1Picture = null;
        tell(entity, Track.LEVEL_1);
      }
      return false;
    }
    Point at = walk.positionAt(now);
    int course = Steering.direction(at, walk.points().get(walk.next(now)));
    Steering steering =
        new Steering(
            entity.heading(now), course, Moves.centimetres(walk.speed()), 0, SteerEvent.FORWARD);
    reviewLevel1(entity, new Picture(at, now, steering), at, now);
    // Its corners and its end cannot wait for a beat.
    urgent.add(entity);
    return true;
  }

  private void reviewLevel1(Entity entity, Picture truth, Point soon, long then) {
    Picture shown = entity.level1Picture;
    Steering steering = truth.steering().atLevel1();
    Picture next =
        steering == truth.steering() ? truth : new Picture(truth.from(), truth.time(), steering);
    if (shown == null
        || differs(shown, next)
        || (steering.isMoving() && truth.time() - shown.time() >= LEVEL_1_REPEAT)
        || shown.positionAt(then).distance(soon) > FINE) {
      entity.level1Picture = next;
      tell(entity, Track.LEVEL_1);
    }
  }

  /**
   * A watcher changes tracks as it moves, so it may hold any picture since its track's last move.
   * Each of those must be good enough, and the finer tracks get every move of the coarser.
   */
  private void reviewLevel2(Entity entity, Picture truth, Point soon) {
    List<Picture> shown = entity.level2Pictures;
    boolean isForAll =
        shown.isEmpty()
            || differs(shown.getLast(), truth)
            || (truth.steering().isMoving()
                && truth.time() - shown.getFirst().time() >= LEVEL_2_REPEAT);
    float fine = 0;
    float coarse = 0;
    float rough = 0;
    for (int i = 0; i < shown.size(); i++) {
      fine = shown.get(i).positionAt(truth.time() + BEAT).distance(soon);
      coarse = i >= entity.coarsePicture ? Math.max(coarse, fine) : 0;
      rough = Math.max(rough, fine);
    }
    float coarseLimit = Math.max(FINE, COARSE * scale);
    float roughLimit = Math.max(FINE, ROUGH * scale);
    if (!isForAll && fine <= FINE && coarse <= coarseLimit && rough <= roughLimit) {
      return;
    }
    boolean isRough = isForAll || entity.isImportant || rough > roughLimit * EARLY;
    if (isRough) {
      shown = entity.level2Pictures = new ArrayList<>(4);
      tell(entity, Track.ROUGH);
    }
    if (isRough || coarse > coarseLimit * EARLY) {
      entity.coarsePicture = shown.size();
      tell(entity, Track.COARSE);
    }
    shown.add(truth);
    tell(entity, Track.FINE);
  }

  /** In something that no tolerance covers. */
  private static boolean differs(Picture shown, Picture truth) {
    Steering was = shown.steering();
    Steering is = truth.steering();
    if (was.event() != is.event() || was.isMoving() != is.isMoving()) {
      return true;
    }
    return is.isMoving()
        ? Steering.between(was.heading() - was.course(), is.heading() - is.course())
            > NOTICEABLE_TURN
        : was.heading() != is.heading() || !shown.from().equals(truth.from());
  }

  private void tell(Entity entity, Track track) {
    entity.dueTracks |= track.bit();
    changed.accept(entity);
  }
}
