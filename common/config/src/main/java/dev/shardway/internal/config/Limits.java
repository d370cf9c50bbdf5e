package dev.shardway.internal.config;

import java.time.Duration;

/**
 * What one client connection may do.
 *
 * @param messagesPerSecond 0 for no limit
 * @param sendBufferBytes the unsent bytes at which a client that stopped reading is closed
 */
public record Limits(
    Duration loginTimeout, int messagesPerSecond, int messageBurst, int sendBufferBytes) {}
