package dev.shardway.game;

/** Names an entity within one scene, for clients. */
public record EntityId(int value) {}
