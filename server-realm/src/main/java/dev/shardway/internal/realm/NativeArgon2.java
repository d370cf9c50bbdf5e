package dev.shardway.internal.realm;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Optional;

/** The reference implementation, from the system's libargon2. It is faster, and needs no heap. */
final class NativeArgon2 implements Argon2 {
  private static final String LIBRARY = "libargon2.so.1";

  /** Passes, memory and lanes; then the password, the salt and the hash, each with its length. */
  private static final FunctionDescriptor HASH_RAW =
      FunctionDescriptor.of(
          JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG, ADDRESS,
          JAVA_LONG);

  private final MethodHandle hashRaw;

  private NativeArgon2(MethodHandle hashRaw) {
    this.hashRaw = hashRaw;
  }

  @SuppressWarnings("restricted")
  static Optional<Argon2> find() {
    try {
      return SymbolLookup.libraryLookup(LIBRARY, Arena.global())
          .find("argon2id_hash_raw")
          .map(
              function ->
                  new NativeArgon2(Linker.nativeLinker().downcallHandle(function, HASH_RAW)));
    } catch (IllegalArgumentException | IllegalCallerException | UnsupportedOperationException _) {
      return Optional.empty();
    }
  }

  @Override
  public byte[] derive(byte[] password, byte[] salt, Cost cost, int length) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment hash = arena.allocate(length);
      int code =
          call(
              cost,
              arena.allocateFrom(JAVA_BYTE, password),
              arena.allocateFrom(JAVA_BYTE, salt),
              hash);
      if (code != 0) {
        throw new IllegalStateException(LIBRARY + " failed with code " + code + " at " + cost);
      }
      return hash.toArray(JAVA_BYTE);
    }
  }

  private int call(Cost cost, MemorySegment password, MemorySegment salt, MemorySegment hash) {
    try {
      return (int)
          hashRaw.invokeExact(
              cost.iterations(),
              cost.memoryKib(),
              cost.lanes(),
              password,
              password.byteSize(),
              salt,
              salt.byteSize(),
              hash,
              hash.byteSize());
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call " + LIBRARY, e);
    }
  }

  @Override
  public String toString() {
    return LIBRARY;
  }
}
