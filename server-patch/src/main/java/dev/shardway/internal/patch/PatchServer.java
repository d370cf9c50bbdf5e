package dev.shardway.internal.patch;

import dev.shardway.internal.net.Transport;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.flow.FlowControlHandler;
import io.netty.handler.timeout.IdleStateHandler;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Serves a releases folder over HTTP. It follows publishes and rollbacks without a restart. */
public final class PatchServer implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 10_000;
  private static final int IDLE_SECONDS = 60;

  private final EventLoopGroup loops;
  private final Channel listener;
  private final Catalog catalog;
  private final AtomicInteger connections = new AtomicInteger();

  private PatchServer(Path releases, InetSocketAddress listen) {
    catalog = new Catalog(releases);
    loops = Transport.newGroup("patch", Runtime.getRuntime().availableProcessors());
    try {
      listener = Transport.listen(loops, listen, this::accept);
    } catch (RuntimeException e) {
      stopLoops();
      throw e;
    }
  }

  /** Returns once the port is bound. The folder may be empty or absent until the first publish. */
  public static PatchServer start(Path releases, InetSocketAddress listen) {
    return new PatchServer(releases, listen);
  }

  /** The bound address, with the real port if 0 was asked for. */
  public InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  /** The live release's number, or 0 if there is none. */
  public long release() throws IOException {
    return catalog.release();
  }

  @Override
  public void close() {
    listener.close().awaitUninterruptibly();
    stopLoops();
  }

  private void stopLoops() {
    loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private void accept(Channel channel) {
    channel.closeFuture().addListener(_ -> connections.decrementAndGet());
    if (connections.incrementAndGet() > MAX_CONNECTIONS) {
      channel.close();
      return;
    }
    // A request is read only once the last response has left, so a client holds one file at most.
    channel.config().setAutoRead(false);
    channel
        .pipeline()
        .addLast(
            new IdleStateHandler(true, 0, IDLE_SECONDS, 0, TimeUnit.SECONDS),
            new HttpServerCodec(),
            new FlowControlHandler(),
            new DownloadHandler(catalog));
  }
}
