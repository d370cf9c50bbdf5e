package dev.shardway.internal.actor;

import dev.shardway.internal.wire.MessageType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one loop's actors are doing, for another thread to sample. A message costs the loop three
 * writes here, and no look at the clock. The public methods are for any thread.
 */
public final class Activity {
  private static final int STATE_BITS = 17;
  private static final long STATE = (1 << STATE_BITS) - 1;
  private static final int IDLE = 0;
  private static final int TASK = MessageType.MAX_OPCODE + 1;
  private static final VarHandle MARK = markHandle();

  /**
   * Code that was seen at work.
   *
   * @param handler a message's name, or a kind of actor and its task
   * @param run tells one unbroken run on that thread from the next
   */
  public record Sighting(String handler, Actor actor, Thread thread, long run) {
    /** The actor, and the one whose turn it shares, such as its scene. */
    public String place() {
      Actor first = actor.strand().first();
      return first == actor ? actor.toString() : actor + " in " + first;
    }
  }

  /** Waiting handlers by their threads, from start to end. */
  final Map<Thread, Sighting> unfinished = new ConcurrentHashMap<>();

  /** Those of them that have a turn. */
  final Map<Thread, Sighting> borrowing = new ConcurrentHashMap<>();

  /** The count of messages, above the opcode being handled, {@code TASK} or {@code IDLE}. */
  private long mark;

  private @Nullable Actor actor;
  private String task = "";
  private long tasks;
  private volatile @Nullable Thread thread;

  public long messages() {
    return (long) MARK.getAcquire(this) >>> STATE_BITS;
  }

  /** The code that has a turn now. */
  public List<Sighting> running() {
    Thread loop = thread;
    Sighting inline = loop == null ? null : current(loop);
    List<Sighting> seen = new ArrayList<>(borrowing.values());
    if (inline != null) {
      seen.add(inline);
    }
    return seen;
  }

  /** The waiting handlers that hold a mailbox. */
  public List<Sighting> unfinished() {
    return List.copyOf(unfinished.values());
  }

  void runsOn(Thread loop) {
    thread = loop;
  }

  void begin(Actor actor, int opcode) {
    this.actor = actor;
    MARK.setRelease(this, (mark | STATE) + 1 + opcode);
  }

  void begin(@Nullable Actor actor, String task) {
    tasks++;
    rename(actor, task);
  }

  void rename(@Nullable Actor actor, String task) {
    this.actor = actor;
    this.task = task;
    MARK.setRelease(this, (mark & ~STATE) | TASK);
  }

  void end() {
    MARK.setRelease(this, mark & ~STATE);
  }

  /** Off the loop this may mix two runs up, now and then, which a sample can bear. */
  @Nullable Sighting current(Thread runner) {
    long seen = (long) MARK.getAcquire(this);
    int state = (int) (seen & STATE);
    Actor busy = actor;
    if (state == IDLE || busy == null) {
      return null;
    }
    String handler =
        state == TASK
            ? (busy.getClass().getSimpleName() + " " + task).strip()
            : MessageType.nameOf(state);
    return new Sighting(handler, busy, runner, (seen >>> STATE_BITS) + tasks);
  }

  private static VarHandle markHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(Activity.class, "mark", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Activity has no mark", e);
    }
  }
}
