package dev.shardway.internal.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.shardway.internal.config.Address;
import dev.shardway.internal.connection.Origin;
import dev.shardway.internal.net.Transport;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.stream.ChunkedWriteHandler;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listeners, each with its own routes and limits. */
public final class WebServer implements AutoCloseable {
  static final int MAX_BODY = 16 << 10;

  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);

  private final EventLoopGroup loop = Transport.newGroup("web", 1);
  private final ExecutorService threads =
      Executors.newThreadPerTaskExecutor(Thread.ofVirtual().name("web-request").factory());

  /** Blocks until the port is bound, and returns it. The routes are by the path's first segment. */
  public Address listen(Address address, Map<String, Route> routes) {
    Visitors visitors = new Visitors();
    Function<Request, CompletableFuture<Response>> answers =
        request -> CompletableFuture.supplyAsync(() -> answer(routes, request), threads);
    Channel listener =
        Transport.listen(loop, address.socket(), channel -> accept(channel, visitors, answers));
    return new Address(address.host(), ((InetSocketAddress) listener.localAddress()).getPort());
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly();
    threads.shutdownNow();
  }

  private static void accept(
      Channel channel, Visitors visitors, Function<Request, CompletableFuture<Response>> answers) {
    if (!(channel.remoteAddress() instanceof InetSocketAddress peer)
        || !visitors.enter(Origin.of(peer.getAddress()))) {
      channel.close();
      return;
    }
    channel.closeFuture().addListener(_ -> visitors.leave(Origin.of(peer.getAddress())));
    channel
        .pipeline()
        .addLast(
            new HttpServerCodec(),
            new HttpServerKeepAliveHandler(),
            new HttpObjectAggregator(MAX_BODY),
            new ChunkedWriteHandler(),
            new Conversation(peer.getAddress(), visitors, answers));
  }

  private static Response answer(Map<String, Route> routes, Request request) {
    try {
      Route route = routes.get(request.firstSegment());
      return route == null ? HttpError.notFound().response : route.answer(request);
    } catch (HttpError refusal) {
      return refusal.response;
    } catch (RuntimeException | Error e) {
      LOG.warn("{} {} failed", request.method(), request.path(), e);
      return Response.error(500, "the server failed; see its log");
    }
  }
}
