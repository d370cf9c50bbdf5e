package dev.shardway.internal.launcher;

import java.lang.ref.WeakReference;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What a test shares with the {@link Greeter}s that it has had loaded. */
public final class Loaders {
  public static final Queue<WeakReference<ClassLoader>> ALL = new ConcurrentLinkedQueue<>();
  public static final CompletableFuture<Boolean> GO_ON = new CompletableFuture<>();

  private Loaders() {}

  static long alive() {
    System.gc();
    return ALL.stream().filter(loader -> loader.get() != null).count();
  }
}
