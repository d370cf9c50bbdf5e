package dev.shardway.internal.config;

import java.time.Duration;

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
    Duration failedPasswordWindow) {}
