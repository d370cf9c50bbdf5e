package dev.shardway.internal.gate;

import dev.shardway.game.Refusal;
import dev.shardway.internal.proto.R2G_GetLoginKey;
import dev.shardway.proto.ErrorCode;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.function.LongSupplier;

/** The random keys that each let one client in, once. For any thread. */
final class LoginKeys {
  static final Duration LIFETIME = Duration.ofSeconds(20);
  static final int MAX_UNUSED = 100_000;

  private record Ticket(R2G_GetLoginKey grant, long issued) {}

  private final SecureRandom random = new SecureRandom();
  private final LinkedHashMap<Long, Ticket> tickets = new LinkedHashMap<>();
  private final LongSupplier nanoClock;

  LoginKeys(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  synchronized long issue(R2G_GetLoginKey grant) {
    expire();
    if (tickets.size() == MAX_UNUSED) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "too many keys are unused");
    }
    Ticket ticket = new Ticket(grant, nanoClock.getAsLong());
    while (true) {
      long key = random.nextLong();
      // A client that sends no key sends 0.
      if (key != 0 && tickets.putIfAbsent(key, ticket) == null) {
        return key;
      }
    }
  }

  synchronized Optional<R2G_GetLoginKey> redeem(long key) {
    expire();
    return Optional.ofNullable(tickets.remove(key)).map(Ticket::grant);
  }

  private void expire() {
    long now = nanoClock.getAsLong();
    while (!tickets.isEmpty()
        && now - tickets.firstEntry().getValue().issued() > LIFETIME.toNanos()) {
      tickets.pollFirstEntry();
    }
  }
}
