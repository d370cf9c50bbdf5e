package dev.shardway.internal.config;

import java.time.Duration;
import java.util.function.Function;

/**
 * What the clients of one address may do together at one process. A count of 0 is no limit.
 *
 * @param failedPasswordsPerAccount past this, each address has one try at the account in a window
 */
public record AddressLimits(
    int connections,
    int loginsPerMinute,
    int failedPasswords,
    int failedPasswordsPerAccount,
    Duration failedPasswordWindow) {
  static AddressLimits read(Setting section, boolean development) {
    Function<Setting, Integer> count = value -> value.integer(0, 1_000_000);
    return new AddressLimits(
        section.get("connections-per-address").or(development ? 0 : 100, count),
        section.get("logins-per-address").or(development ? 0 : 120, count),
        section.get("failed-passwords-per-address").or(development ? 0 : 50, count),
        section.get("failed-passwords-per-account").or(development ? 0 : 10, count),
        section
            .get("failed-password-window")
            .or(Duration.ofMinutes(5), value -> value.duration("1s", "24h")));
  }
}
