package dev.shardway.internal.world;

/** Names an entity within one scene, for clients. */
public record EntityId(int value) {}
