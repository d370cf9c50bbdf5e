package dev.shardway.internal.config;

/**
 * Accounts, and the cost of their Argon2id hashes.
 *
 * @param concurrency how many hashes one Realm computes at once
 */
public record PasswordConfig(
    int memoryKib, int iterations, int concurrency, boolean createAccountsAtLogin) {}
