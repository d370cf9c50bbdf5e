package dev.shardway.internal.link;

/**
 * The layout of an instance id: 24 bits of incarnation, 6 of event loop, and a counter of 34. With
 * a counter of 0 it names the loop itself, and its service actor.
 */
public final class InstanceIds {
  public static final int MAX_INCARNATION = (1 << 24) - 1;
  public static final int MAX_LOOPS = 1 << 6;

  private static final int LOOP_SHIFT = 34;
  private static final int INCARNATION_SHIFT = 40;

  private InstanceIds() {}

  public static long loopId(int incarnation, int index) {
    if (incarnation < 1 || incarnation > MAX_INCARNATION || index < 0 || index >= MAX_LOOPS) {
      throw new IllegalArgumentException(
          "no instance id has incarnation " + incarnation + " and loop " + index);
    }
    return (long) incarnation << INCARNATION_SHIFT | (long) index << LOOP_SHIFT;
  }

  public static long loopOf(long id) {
    return id >>> LOOP_SHIFT << LOOP_SHIFT;
  }

  public static int incarnationOf(long id) {
    return (int) (id >>> INCARNATION_SHIFT);
  }

  public static int indexOf(long id) {
    return (int) (id >>> LOOP_SHIFT) & (MAX_LOOPS - 1);
  }

  public static String toString(long id) {
    return incarnationOf(id) + "." + indexOf(id) + "." + (id - loopOf(id));
  }
}
