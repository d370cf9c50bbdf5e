package dev.shardway.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.shardway.internal.connection.Origin;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpChunkedInput;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.stream.ChunkedStream;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One connection. It has one request under way at a time. */
final class Conversation extends SimpleChannelInboundHandler<FullHttpRequest> {
  /** For a request to arrive and its answer to leave, or a slow peer would keep its place. */
  private static final long PATIENCE_SECONDS = 60;

  private final InetAddress peer;
  private final Visitors visitors;
  private final Function<Request, CompletableFuture<Response>> answers;
  private @Nullable Future<?> deadline;
  private boolean answering;

  Conversation(
      InetAddress peer, Visitors visitors, Function<Request, CompletableFuture<Response>> answers) {
    this.peer = peer;
    this.visitors = visitors;
    this.answers = answers;
  }

  @Override
  public void handlerAdded(ChannelHandlerContext context) {
    awaitNext(context);
    context.channel().closeFuture().addListener(_ -> cancelDeadline());
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest message) {
    if (answering) {
      context.close();
      return;
    }
    answering = true;
    awaitNext(context);
    try {
      if (!visitors.mayAsk(Origin.of(peer), System.nanoTime())) {
        throw new HttpError(Response.error(429, "too many requests").with("Retry-After", "1"));
      }
      answers
          .apply(read(message))
          .thenAcceptAsync(answer -> send(context, answer), context.executor());
    } catch (HttpError refusal) {
      send(context, refusal.response.with("Connection", "close"));
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    context.close();
  }

  private Request read(FullHttpRequest message) {
    if (message.decoderResult().isFailure() || !message.uri().startsWith("/")) {
      throw new HttpError(400, "the request is malformed or too long");
    }
    String method = message.method().name().replaceFirst("^HEAD$", "GET");
    try {
      QueryStringDecoder uri = new QueryStringDecoder(message.uri());
      String body = message.content().toString(UTF_8);
      return new Request(method, uri.path(), uri.parameters(), message.headers(), body, peer);
    } catch (IllegalArgumentException _) {
      throw new HttpError(400, "the address has a broken percent escape");
    }
  }

  private void send(ChannelHandlerContext context, Response answer) {
    HttpResponse head =
        new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(answer.status));
    answer.headers.forEach(head.headers()::set);
    HttpUtil.setContentLength(head, answer.body.length);
    context.write(head);
    // In pieces, or each slow reader would hold a copy of a large body.
    context
        .writeAndFlush(
            new HttpChunkedInput(new ChunkedStream(new ByteArrayInputStream(answer.body))))
        .addListener(_ -> answering = false);
  }

  private void awaitNext(ChannelHandlerContext context) {
    cancelDeadline();
    deadline = context.executor().schedule(() -> context.close(), PATIENCE_SECONDS, SECONDS);
  }

  private void cancelDeadline() {
    if (deadline != null) {
      deadline.cancel(false);
    }
  }
}
