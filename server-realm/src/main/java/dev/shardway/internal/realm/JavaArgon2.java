package dev.shardway.internal.realm;

import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator.BlockPool;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator.FixedBlockPool;
import org.bouncycastle.crypto.params.Argon2Parameters;

/** Bouncy Castle's, which runs anywhere. */
final class JavaArgon2 implements Argon2 {
  /** Each thread keeps its megabytes, which the collector would otherwise copy in mid-hash. */
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<BlockPool> memory;

  JavaArgon2(Cost usual) {
    int blocks = Argon2BytesGenerator.getBlockCount(usual.memoryKib(), usual.lanes());
    memory = ThreadLocal.withInitial(() -> new FixedBlockPool(blocks));
  }

  @Override
  public byte[] derive(byte[] password, byte[] salt, Cost cost, int length) {
    Argon2BytesGenerator generator = new Argon2BytesGenerator();
    generator.init(
        new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
            .withVersion(Argon2Parameters.ARGON2_VERSION_13)
            .withMemoryAsKB(cost.memoryKib())
            .withIterations(cost.iterations())
            .withParallelism(cost.lanes())
            .withSalt(salt)
            .withBlockPool(memory.get())
            .build());
    byte[] hash = new byte[length];
    generator.generateBytes(password, hash);
    return hash;
  }

  @Override
  public String toString() {
    return "Java, since libargon2 is not installed";
  }
}
