package dev.shardway.internal.realm;

/** Argon2id, version 1.3. For any thread. */
sealed interface Argon2 permits NativeArgon2, JavaArgon2 {
  record Cost(int memoryKib, int iterations, int lanes) {}

  byte[] derive(byte[] password, byte[] salt, Cost cost, int length);
}
