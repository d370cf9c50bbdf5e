package dev.shardway.internal.http;

import dev.shardway.internal.connection.Origin;
import dev.shardway.internal.net.TokenBucket;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** One listener's limits on connections and requests. It belongs to the event loop. */
final class Visitors {
  static final int MAX_CONNECTIONS = 512;
  static final int CONNECTIONS_EACH = 64;
  static final int REQUESTS_PER_SECOND = 100;
  static final int REQUEST_BURST = 300;

  private static final int REMEMBERED = 4096;

  private final Map<Origin, Integer> connections = new HashMap<>();
  private final LinkedHashMap<Origin, TokenBucket> rates = new LinkedHashMap<>(16, 0.75f, true);
  private int total;

  /** If it returns true, {@link #leave} must follow. */
  boolean enter(Origin visitor) {
    if (total >= MAX_CONNECTIONS || connections.getOrDefault(visitor, 0) >= CONNECTIONS_EACH) {
      return false;
    }
    total++;
    connections.merge(visitor, 1, Integer::sum);
    return true;
  }

  void leave(Origin visitor) {
    total--;
    connections.computeIfPresent(visitor, (_, open) -> open == 1 ? null : open - 1);
  }

  boolean mayAsk(Origin visitor, long now) {
    if (rates.size() > REMEMBERED) {
      rates.pollFirstEntry();
    }
    return rates
        .computeIfAbsent(visitor, _ -> new TokenBucket(REQUESTS_PER_SECOND, REQUEST_BURST, now))
        .tryTake(now);
  }
}
