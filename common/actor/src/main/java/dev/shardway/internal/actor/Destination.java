package dev.shardway.internal.actor;

import dev.shardway.internal.link.Envelope;

/** Where a message or request can be sent: an instance id, a role, or a lasting id. */
public interface Destination {
  /** Called on the sender's loop. Must pass the envelope on, or to {@link ActorLoop#drop}. */
  void dispatch(ActorLoop from, Envelope envelope);
}
