package dev.shardway.internal.config;

import java.time.Duration;

/**
 * How scenes run.
 *
 * @param viewRadius in metres
 * @param freeTransfer whether a client may ask to be moved to any map
 */
public record WorldConfig(
    Duration tick, float viewRadius, Duration autosave, boolean freeTransfer) {}
