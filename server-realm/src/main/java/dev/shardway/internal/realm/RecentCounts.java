package dev.shardway.internal.realm;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * Counts events by key, each key for one window from its first event. When full, it forgets the key
 * whose window ends soonest. Not thread-safe.
 */
final class RecentCounts<K> {
  static final int CAPACITY = 65_536;

  private record Count(int events, long ends) {}

  private final long windowNanos;
  private final SequencedMap<K, Count> oldestFirst = new LinkedHashMap<>();

  RecentCounts(Duration window) {
    windowNanos = window.toNanos();
  }

  void add(K key, long now) {
    expire(now);
    oldestFirst.merge(
        key, new Count(1, now + windowNanos), (was, _) -> new Count(was.events() + 1, was.ends()));
    if (oldestFirst.size() > CAPACITY) {
      oldestFirst.pollFirstEntry();
    }
  }

  /** The nanoseconds until the key is below the limit again; 0 if it is, or if the limit is 0. */
  long waitFor(K key, int limit, long now) {
    expire(now);
    Count count = oldestFirst.get(key);
    return limit == 0 || count == null || count.events() < limit ? 0 : count.ends() - now;
  }

  private void expire(long now) {
    while (!oldestFirst.isEmpty() && oldestFirst.firstEntry().getValue().ends() - now <= 0) {
      oldestFirst.pollFirstEntry();
    }
  }
}
