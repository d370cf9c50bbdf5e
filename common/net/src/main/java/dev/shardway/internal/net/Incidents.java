package dev.shardway.internal.net;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts what went wrong, by kind, without flooding the log: the first of a kind is logged at once,
 * and later ones as a total whenever {@link #report} is called. For any thread.
 */
public final class Incidents {
  private static final Logger LOG = LoggerFactory.getLogger(Incidents.class);

  /** So many different exceptions of one kind are each logged at once. */
  private static final int MAX_ORIGINS = 100;

  private final Map<String, Tally> tallies = new ConcurrentSkipListMap<>();

  /** The kind is one of a fixed set of texts; whatever varies goes in the detail. */
  public void count(String kind, Object detail) {
    count(kind, detail, null);
  }

  public void count(String kind, Object detail, @Nullable Throwable cause) {
    tallies.computeIfAbsent(kind, Tally::new).add(detail, cause);
  }

  public long total(String kind) {
    Tally tally = tallies.get(kind);
    return tally == null ? 0 : tally.total();
  }

  /** The kinds that have happened. */
  public Set<String> kinds() {
    return Set.copyOf(tallies.keySet());
  }

  public void report() {
    tallies.values().forEach(Tally::report);
  }

  private static final class Tally {
    private final String kind;
    private final Set<String> origins = new HashSet<>();
    private long total;
    private long reported;
    private Object detail = "";
    private @Nullable Throwable cause;

    Tally(String kind) {
      this.kind = kind;
    }

    synchronized void add(Object detail, @Nullable Throwable cause) {
      this.detail = detail;
      this.cause = cause;
      boolean isNew = cause != null && origins.size() < MAX_ORIGINS && origins.add(originOf(cause));
      if (++total == 1 || isNew) {
        report();
      }
    }

    private static String originOf(Throwable cause) {
      return cause.getClass().getName() + Arrays.stream(cause.getStackTrace()).limit(4).toList();
    }

    synchronized long total() {
      return total;
    }

    synchronized void report() {
      if (reported < total) {
        reported = total;
        LOG.atWarn().setCause(cause).log("{}: {} so far; latest: {}", kind, total, detail);
        // They may hold a game's classes, which a reload must be able to unload.
        detail = "";
        cause = null;
      }
    }
  }
}
