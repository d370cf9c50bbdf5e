package dev.shardway.internal.actor;

import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.link.InstanceIds;

/** Names one life of one actor. It holds the actor's process and loop, and is never reused. */
public record InstanceId(long value) implements Destination {
  /** Ids below this on each loop are for actors that others find without being told. */
  static final int WELL_KNOWN = 16;

  /** The actor that does a role's work on one loop of one process. */
  public static InstanceId service(int incarnation, int loop) {
    return wellKnown(incarnation, loop, 0);
  }

  public static InstanceId wellKnown(int incarnation, int loop, int number) {
    return new InstanceId(InstanceIds.loopId(incarnation, loop) + number);
  }

  /** An id on the process's first loop that no actor has. */
  public static InstanceId nobodyOn(int incarnation) {
    return wellKnown(incarnation, 0, 13);
  }

  public int incarnation() {
    return InstanceIds.incarnationOf(value);
  }

  /** The service actor of this actor's loop, whose id stands for that loop too. */
  public InstanceId loop() {
    return new InstanceId(InstanceIds.loopOf(value));
  }

  @Override
  public void dispatch(ActorLoop from, Envelope envelope) {
    from.transmit(envelope, value);
  }

  @Override
  public String toString() {
    return InstanceIds.toString(value);
  }
}
