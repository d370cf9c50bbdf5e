package dev.shardway.internal.bench;

import static dev.shardway.internal.wire.Moves.centimetres;
import static dev.shardway.internal.wire.Moves.metres;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.shardway.client.Position;
import dev.shardway.client.Session;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.net.FrameTap;
import dev.shardway.internal.swarm.Bot;
import dev.shardway.internal.swarm.Count;
import dev.shardway.internal.swarm.Visit;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.M2C_Correction;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_Moves;
import dev.shardway.proto.SceneInfo;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One session of a bot that walks home, finds points to click at, and clicks them on its beat. Its
 * lock guards what the network thread has heard.
 */
final class Walker extends Visit implements FrameTap {
  private static final int ENTER_SCENE = MessageType.of(M2C_EnterScene.class).opcode();
  private static final int ENTER = MessageType.of(M2C_Enter.class).opcode();
  private static final int MOVES = MessageType.of(M2C_Moves.class).opcode();
  private static final int LEAVE = MessageType.of(M2C_Leave.class).opcode();
  private static final int CORRECTION = MessageType.of(M2C_Correction.class).opcode();
  private static final long SECOND = 1_000_000_000;
  private static final long ANSWER_NANOS = 3 * SECOND;
  private static final long ARRIVAL_NANOS = 30 * SECOND;
  private static final int NEAR_CENTIMETRES = 1500;
  private static final int HOME_TRIES = 8;
  private static final int SPOT_TRIES = 100;
  private static final int SPOT_GAP_CENTIMETRES = 15;

  private final Walkers load;
  private final ViewCursor cursor = new ViewCursor();
  private SceneInfo scene = SceneInfo.getDefaultInstance();
  private Sight sight;
  private int ownId = -1;
  private int arrivals;
  private int ownMoves;
  private float speed;

  // Where the bot's latest move ends, in centimetres.
  private int x;
  private int y;
  private int z;

  // Where and when it began.
  private int startX;
  private int startZ;
  private long startTime;

  /** Of the latest move, in metres. Measured only until the bot is home. */
  private double pathLength;

  private boolean isHome;

  Walker(Bot bot, Walkers load) {
    super(bot);
    this.load = load;
    sight = new Sight(new Roster(), load.window, bot.meter, load.near);
  }

  @Override
  protected void enter(Session session) throws InterruptedException {
    bot.enterGame(session);
    awaitArrival(session, 1);
    // A bot that was dropped is back where it was saved.
    if (load.spread != null && !load.homes.containsKey(bot.number)) {
      Bot.await(session.transfer(load.spread.map()));
      awaitArrival(session, 2);
    }
  }

  @Override
  protected void play(Session session) throws InterruptedException {
    while (!load.homesGiven.await(5, SECONDS)) {
      if (!session.isOpen()) {
        return;
      }
    }
    pause(bot.random.nextLong(load.period));
    Position home = load.homes.get(bot.number);
    if (home != null) {
      walkTo(session, home);
    }
    Beat beat = findBeat(session);
    if (beat != null) {
      clickOn(beat, session);
    }
  }

  @Override
  public synchronized void pushed(Frame frame) throws IOException {
    if (frame.opcode() == MOVES) {
      moved(frame);
    } else if (frame.opcode() == ENTER) {
      entered(frame);
    } else if (frame.opcode() == LEAVE) {
      long now = System.nanoTime();
      cursor.open(frame.body(), frame.length(), ViewCursor.IDS_FIELD);
      while (cursor.hasNext()) {
        sight.left(cursor.nextId(), now);
      }
    } else if (frame.opcode() == ENTER_SCENE) {
      M2C_EnterScene entry = M2C_EnterScene.parser().parseFrom(frame.body(), 0, frame.length());
      sight.leaveAll(System.nanoTime());
      scene = entry.getScene();
      ownId = ViewCursor.checked(entry.getEntityId());
      sight = new Sight(load.rosterOf(scene), load.window, bot.meter, load.near);
    } else if (frame.opcode() == CORRECTION) {
      // This is all that a transfer within the scene brings.
      M2C_Correction put = M2C_Correction.parser().parseFrom(frame.body(), 0, frame.length());
      arrivals++;
      noteOwnMove(put.getX(), put.getY(), put.getZ());
    }
  }

  @Override
  public synchronized void onClose(Session session, @Nullable IOException cause) {
    sight.leaveAll(System.nanoTime());
    super.onClose(session, cause);
    notifyAll();
  }

  synchronized SceneInfo scene() {
    return scene;
  }

  synchronized Position destination() {
    return new Position(metres(x), metres(y), metres(z));
  }

  synchronized int owed() {
    return sight.owed(System.nanoTime());
  }

  synchronized int othersInView() {
    return Math.max(0, sight.bots() - 1);
  }

  private void moved(Frame frame) throws IOException {
    long now = System.nanoTime();
    int count = 0;
    cursor.open(frame.body(), frame.length(), ViewCursor.MOVES_FIELD);
    for (; cursor.hasNext(); count++) {
      cursor.nextMove();
      sight.moved(cursor.id, cursor.x, cursor.z, isNear(cursor.startX, cursor.startZ, now), now);
      if (cursor.id == ownId) {
        startX = cursor.startX;
        startZ = cursor.startZ;
        startTime = now;
        ownMoves++;
        noteOwnMove(cursor.x, cursor.y, cursor.z);
        if (!isHome) {
          measure(M2C_Moves.parser().parseFrom(frame.body(), 0, frame.length()));
        }
      }
    }
    bot.meter.add(Count.MOVES, count);
  }

  /** To where the bot is now, if its walk is straight. */
  private boolean isNear(int otherX, int otherZ, long now) {
    double east = x - startX;
    double north = z - startZ;
    double walked = 100.0 * speed * (now - startTime) / SECOND;
    double done = Math.min(1, walked / Math.max(1, Math.sqrt(east * east + north * north)));
    double dx = startX + done * east - otherX;
    double dz = startZ + done * north - otherZ;
    return dx * dx + dz * dz <= NEAR_CENTIMETRES * NEAR_CENTIMETRES;
  }

  private void entered(Frame frame) throws IOException {
    cursor.open(frame.body(), frame.length(), ViewCursor.MOVES_FIELD);
    while (cursor.hasNext()) {
      cursor.nextMove();
      sight.entered(cursor.id);
      if (cursor.id == ownId) {
        arrivals++;
        noteOwnMove(cursor.x, cursor.y, cursor.z);
        M2C_Enter enter = M2C_Enter.parser().parseFrom(frame.body(), 0, frame.length());
        enter.getEntitiesList().stream()
            .filter(info -> info.getEntityId() == ownId)
            .forEach(info -> speed = metres(info.getSpeed()));
      }
    }
  }

  private void noteOwnMove(int endX, int endY, int endZ) {
    x = endX;
    y = endY;
    z = endZ;
    notifyAll();
  }

  private void measure(M2C_Moves moves) throws IOException {
    Moves.read(
        moves.getMoves(),
        new Moves.Reader() {
          @Override
          public void walk(int entityId, int[] points) {
            if (entityId == ownId) {
              pathLength = 0;
              for (int i = 3; i < points.length; i += 3) {
                pathLength +=
                    Math.hypot(points[i] - points[i - 3], points[i + 2] - points[i - 1]) / 100;
              }
            }
          }

          @Override
          public void steer(int entityId, int[] position, int heading, int speed, int event) {}
        });
  }

  private void awaitArrival(Session session, int count) throws InterruptedException {
    if (!waitFor(session, () -> arrivals >= count, ARRIVAL_NANOS) && session.isOpen()) {
      throw new IllegalStateException("a bot entered a scene, and was never shown itself");
    }
  }

  /** A home may lie in a pond, or past the end of one search, so nearby will do. */
  private void walkTo(Session session, Position home) throws InterruptedException {
    for (int tries = 0; tries < HOME_TRIES && session.isOpen(); tries++) {
      double reach = 6.0 * tries;
      if (destination().distanceTo(home) < load.area / 2 + reach) {
        return;
      }
      if (click(session, near(home, 2 * reach))) {
        pause(walkingTime());
      }
    }
  }

  /** Returns null if the session has closed. */
  private @Nullable Beat findBeat(Session session) throws InterruptedException {
    synchronized (this) {
      isHome = true;
    }
    Position home = destination();
    int[] xs = new int[Beat.SPOTS];
    int[] zs = new int[Beat.SPOTS];
    int found = 0;
    for (int tries = 0; found < Beat.SPOTS; tries++) {
      if (!session.isOpen()) {
        return null;
      } else if (tries == SPOT_TRIES) {
        throw new IllegalStateException("a bot found no room to walk about " + home);
      }
      long start = System.nanoTime();
      Position target = near(home, load.area);
      xs[found] = centimetres(target.x());
      zs[found] = centimetres(target.z());
      if (isApart(xs, zs, found)) {
        found += click(session, target) && endsAt(xs[found], zs[found]) ? 1 : 0;
        lastsUntil(start + Math.min(load.period, SECOND));
      }
    }
    return new Beat(xs, zs, System.nanoTime() + bot.random.nextLong(load.period), load.period);
  }

  private void clickOn(Beat beat, Session session) throws InterruptedException {
    Roster roster;
    int id;
    synchronized (this) {
      roster = load.rosterOf(scene);
      id = ownId;
    }
    float height = destination().y();
    roster.put(id, beat);
    load.settled.incrementAndGet();
    try {
      for (int click = 1; lastsUntil(beat.due(click)); click++) {
        if (!isStill(roster, id)) {
          // Its Map has died. That counts as a drop, and a new login starts afresh.
          return;
        }
        beat.sent = click;
        session.click(new Position(metres(beat.x(click)), height, metres(beat.z(click))));
        bot.meter.add(Count.CLICKS, load.window.holds(beat.due(click)) ? 1 : 0);
      }
    } finally {
      load.settled.decrementAndGet();
      roster.remove(id, beat);
    }
  }

  private synchronized boolean isStill(Roster roster, int id) {
    return ownId == id && sight.isOf(roster);
  }

  /** Returns whether a move came. */
  private synchronized boolean click(Session session, Position target) throws InterruptedException {
    int before = ownMoves;
    session.click(target);
    return waitFor(session, () -> ownMoves != before, ANSWER_NANOS);
  }

  private synchronized boolean endsAt(int spotX, int spotZ) {
    return Beat.isSamePoint(x - spotX, z - spotZ);
  }

  private synchronized long walkingTime() {
    return speed == 0 ? 0 : (long) (pathLength / speed * SECOND);
  }

  private synchronized boolean waitFor(Session session, BooleanSupplier condition, long nanos)
      throws InterruptedException {
    long deadline = System.nanoTime() + nanos;
    while (!condition.getAsBoolean()) {
      long left = deadline - System.nanoTime();
      if (left <= 0 || !session.isOpen()) {
        return false;
      }
      NANOSECONDS.timedWait(this, left);
    }
    return true;
  }

  private void pause(long nanos) throws InterruptedException {
    lastsUntil(System.nanoTime() + nanos);
  }

  private Position near(Position centre, double side) {
    return new Position(
        (float) (centre.x() + (bot.random.nextDouble() - 0.5) * side),
        centre.y(),
        (float) (centre.z() + (bot.random.nextDouble() - 0.5) * side));
  }

  /** The server ignores a click next to the current destination. */
  private static boolean isApart(int[] xs, int[] zs, int last) {
    return IntStream.range(0, last)
        .allMatch(i -> Math.hypot(xs[i] - xs[last], zs[i] - zs[last]) >= SPOT_GAP_CENTIMETRES);
  }
}
