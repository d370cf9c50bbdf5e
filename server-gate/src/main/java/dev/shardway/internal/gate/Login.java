package dev.shardway.internal.gate;

import dev.shardway.internal.store.Key;

/** A session's claim on its account, which holds until the account's epoch rises. */
record Login(Key account, long accountId, long epoch, boolean canResume, boolean resumes) {}
