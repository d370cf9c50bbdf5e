package dev.shardway.internal.config;

/**
 * Accounts, and the cost of their Argon2id hashes.
 *
 * @param concurrency how many hashes one Realm computes at once
 */
public record PasswordConfig(
    int memoryKib, int iterations, int concurrency, boolean createAccountsAtLogin) {
  static PasswordConfig read(Setting section, boolean development) {
    section.withKeys(
        "create-at-login",
        "registration",
        "character-slots",
        "password-hash",
        "max-players",
        "restore-characters-for");
    Setting hash = section.get("password-hash").withKeys("memory", "iterations", "concurrency");
    return new PasswordConfig(
        hash.get("memory").or(19_456, value -> (int) (value.bytes("8KiB", "1GiB") / 1024)),
        hash.get("iterations").or(2, value -> value.integer(1, 100)),
        hash.get("concurrency").or(2, value -> value.integer(1, 256)),
        section.get("create-at-login").or(development, Setting::flag));
  }
}
