package dev.shardway.internal.config;

/**
 * Which clients the cluster takes, and what an account may have.
 *
 * @param patchUrl where level 1 clients fetch asset releases, or empty
 * @param oldestRelease the lowest asset release that a level 1 client may log in with
 * @param registration whether clients may make accounts
 */
public record Admission(
    int oldestLevel,
    String patchUrl,
    int oldestRelease,
    boolean registration,
    int characterSlots) {}
