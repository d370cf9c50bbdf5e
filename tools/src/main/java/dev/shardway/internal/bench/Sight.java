package dev.shardway.internal.bench;

import dev.shardway.internal.swarm.Count;
import dev.shardway.internal.swarm.Meter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which clicks one watcher is owed, and when each came. It keeps a byte for each entity id of its
 * scene, and allocates nothing for a move. Not thread-safe.
 */
final class Sight {
  static final int MAX_ENTITY_ID = 1 << 20;

  /** A click this fresh may have been made after its bot had left the view. */
  private static final long IN_FLIGHT_NANOS = 1_000_000_000;

  private static final int IN_VIEW = 0x80;
  private static final int CLICK_BITS = 0x7F;

  private final Roster roster;
  private final Window window;
  private final Meter meter;
  private final Meter near;

  /** Whether the entity is in view, and the low bits of its last click that is accounted for. */
  private byte[] seen = new byte[0];

  /** {@code near} times some of the clicks once more. */
  Sight(Roster roster, Window window, Meter meter, Meter near) {
    this.near = near;
    this.roster = roster;
    this.window = window;
    this.meter = meter;
  }

  boolean isOf(Roster scene) {
    return roster == scene;
  }

  void entered(int id) {
    if (id >= seen.length) {
      seen = Arrays.copyOf(seen, id + id / 4 + 64);
    }
    Beat beat = roster.get(id);
    mark(id, beat == null ? 0 : beat.sent);
  }

  /** A move came that ends at this point, in centimetres. */
  void moved(int id, int x, int z, boolean isNear, long now) {
    Beat beat = beatInView(id);
    if (beat == null) {
      return;
    }
    int sent = beat.sent;
    int skipped = 0;
    for (int click = lastSeen(id, sent) + 1; click <= sent; click++) {
      boolean counts = window.holds(beat.due(click));
      if (Beat.isSamePoint(beat.x(click) - x, beat.z(click) - z)) {
        mark(id, click);
        if (counts) {
          meter.time(now - beat.due(click));
        }
        if (counts && isNear) {
          near.time(now - beat.due(click));
        }
        if (skipped > 0) {
          meter.add(Count.MISSED, skipped);
        }
        return;
      }
      skipped += counts ? 1 : 0;
    }
  }

  void left(int id, long now) {
    if (id < seen.length) {
      meter.add(Count.MISSED, owed(id, now - IN_FLIGHT_NANOS));
      seen[id] = 0;
    }
  }

  void leaveAll(long now) {
    for (int id = 0; id < seen.length; id++) {
      left(id, now);
    }
  }

  /** The window's clicks that bots in view have sent, and that have not come. */
  int owed(long now) {
    int owed = 0;
    for (int id = 0; id < seen.length; id++) {
      owed += owed(id, now);
    }
    return owed;
  }

  /** The clicking bots in view, the watcher included. */
  int bots() {
    int bots = 0;
    for (int id = 0; id < seen.length; id++) {
      bots += beatInView(id) == null ? 0 : 1;
    }
    return bots;
  }

  private int owed(int id, long dueBy) {
    Beat beat = beatInView(id);
    if (beat == null) {
      return 0;
    }
    int sent = beat.sent;
    int owed = 0;
    for (int click = lastSeen(id, sent) + 1; click <= sent; click++) {
      owed += window.holds(beat.due(click)) && beat.due(click) - dueBy <= 0 ? 1 : 0;
    }
    return owed;
  }

  private @Nullable Beat beatInView(int id) {
    return id < seen.length && seen[id] != 0 ? roster.get(id) : null;
  }

  private int lastSeen(int id, int sent) {
    return Math.max(0, sent - ((sent - seen[id]) & CLICK_BITS));
  }

  private void mark(int id, int click) {
    seen[id] = (byte) (IN_VIEW | (click & CLICK_BITS));
  }
}
