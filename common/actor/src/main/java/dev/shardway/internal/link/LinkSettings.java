package dev.shardway.internal.link;

import java.time.Duration;

/**
 * The limits of a link.
 *
 * @param heartbeat how often a receiver acknowledges, at the least
 * @param silence how long a connection may go without an acknowledgement before it is replaced
 * @param patience how long a loop that is no member may be unreachable before it is given up
 * @param maxUnacknowledged the bytes that a link holds at most; past that it is given up
 */
public record LinkSettings(
    Duration heartbeat, Duration silence, Duration patience, int maxUnacknowledged) {
  public static final LinkSettings DEFAULT =
      new LinkSettings(
          Duration.ofSeconds(1), Duration.ofSeconds(5), Duration.ofSeconds(2), 64 << 20);
}
