package dev.shardway.internal.config;

import java.time.Duration;

/**
 * What one client connection may do.
 *
 * @param messagesPerSecond 0 for no limit
 * @param sendBufferBytes the unsent bytes at which a client that stopped reading is closed
 */
public record Limits(
    Duration loginTimeout, int messagesPerSecond, int messageBurst, int sendBufferBytes) {
  static Limits read(Setting section) {
    section.withKeys(
        "login-timeout",
        "messages-per-second",
        "message-burst",
        "send-buffer",
        "connections-per-address",
        "logins-per-address",
        "failed-passwords-per-address",
        "failed-passwords-per-account",
        "failed-password-window");
    return new Limits(
        section
            .get("login-timeout")
            .or(Duration.ofSeconds(10), value -> value.duration("100ms", "1h")),
        section.get("messages-per-second").or(50, value -> value.integer(0, 1_000_000)),
        section.get("message-burst").or(100, value -> value.integer(1, 1_000_000)),
        section.get("send-buffer").or(1 << 20, value -> (int) value.bytes("64KiB", "1GiB")));
  }
}
