package dev.shardway.internal.actor;

import dev.shardway.internal.link.LinkServer;
import dev.shardway.internal.link.LinkSettings;
import dev.shardway.internal.net.Incidents;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** An actor loop that runs on the test's thread, on a clock that the test moves. */
final class ManualLoop implements AutoCloseable {
  final Incidents incidents = new Incidents();
  final ActorLoop actors;

  private final MockTicker clock = Ticker.newMockTicker();
  private final ManualIoEventLoop loop =
      new ManualIoEventLoop(null, Thread.currentThread(), NioIoHandler.newFactory(), clock);

  ManualLoop() {
    var server =
        new LinkServer(new byte[] {1}, _ -> Optional.empty(), LinkSettings.DEFAULT, incidents);
    actors = new ActorLoop(InstanceId.service(1, 0), loop, server, incidents);
  }

  /** Runs what is ready, but does not wait for virtual threads. */
  void settle() {
    while (loop.runNow() > 0) {
      Thread.onSpinWait();
    }
  }

  void runUntil(BooleanSupplier condition) {
    long giveUp = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
    for (settle(); !condition.getAsBoolean(); settle()) {
      if (System.nanoTime() - giveUp > 0) {
        throw new AssertionError("the condition never held");
      }
      LockSupport.parkNanos(50_000);
    }
  }

  void advance(Duration time) {
    settle();
    clock.advance(time.toNanos(), TimeUnit.NANOSECONDS);
    settle();
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    loop.runNow();
  }
}
