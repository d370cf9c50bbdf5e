package dev.shardway.internal.actor;

import dev.shardway.game.Outcome;
import dev.shardway.internal.link.Envelope;

/**
 * Waits for replies as bytes, on the loop. One caller can wait for many, told apart by its own
 * tokens, so a forwarded request allocates nothing.
 */
public interface Caller {
  void replied(long token, Envelope reply);

  void failed(long token, Outcome.Failure<?> failure);
}
