package dev.shardway.client;

import static dev.shardway.proto.ErrorCode.CALL_FAILED_VALUE;
import static dev.shardway.proto.ErrorCode.NOT_DELIVERED_VALUE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.protobuf.Message;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.net.FrameDecoder;
import dev.shardway.internal.net.Frames;
import dev.shardway.internal.net.Transport;
import dev.shardway.internal.tap.FrameTap;
import dev.shardway.internal.wire.MessageType;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One socket to a Realm or Gate, and the requests that wait on it. Any thread may call it; its
 * state belongs to one event loop.
 */
final class Connection {
  static final int MAX_UNSENT_BYTES = 4 << 20;

  private record Call(
      MessageType replyType,
      Consumer<Message> replied,
      Consumer<RequestException> failed,
      Future<?> deadline) {}

  /** Completes on the loop, with the cause unless this side closed the connection. */
  final CompletableFuture<Optional<IOException>> ended = new CompletableFuture<>();

  private final Client client;
  private final ServerAddress server;
  private final EventLoop loop;
  private final CompletableFuture<Connection> opened = new CompletableFuture<>();
  private final AtomicInteger lastRpcId = new AtomicInteger();
  private final Map<Integer, Call> calls = new LinkedHashMap<>();
  private FrameTap pushes = _ -> {};
  private @Nullable Channel channel;
  private volatile boolean closed;

  Connection(Client client, ServerAddress server) {
    this.client = client;
    this.server = server;
    loop = client.loops.next();
  }

  CompletableFuture<Connection> open() {
    // Looking a name up blocks, and the loop serves other sessions.
    Thread.startVirtualThread(
        () -> {
          InetSocketAddress address = server.resolve();
          if (!onLoop(() -> connect(address))) {
            unreachable("the client is closed");
          }
        });
    return opened;
  }

  boolean isOpen() {
    return !closed;
  }

  /** On the loop. */
  void listen(FrameTap pushes) {
    this.pushes = pushes;
  }

  void send(Message message) {
    MessageType type = MessageType.of(message.getClass());
    if (type.hasReply()) {
      throw new IllegalArgumentException(type + " has a reply: send it as a request");
    }
    ByteBuf frame = encode(message, 0);
    onLoop(() -> write(frame));
  }

  /** One of the consumers is called: on the loop before the next frame is read, if that runs. */
  <R extends Message> void request(
      Message request,
      Class<R> replyClass,
      Duration timeout,
      Consumer<R> replied,
      Consumer<RequestException> failed) {
    MessageType type = MessageType.of(request.getClass());
    MessageType replyType = MessageType.of(replyClass);
    if (!type.hasReply() || replyType.opcode() != type.opcode() + 1) {
      throw new IllegalArgumentException(replyType + " is not the reply to " + type);
    }
    int rpcId = lastRpcId.updateAndGet(last -> last % Integer.MAX_VALUE + 1);
    ByteBuf frame = encode(request, rpcId);
    Runnable notSent =
        () ->
            failed.accept(
                new RequestException(
                    NOT_DELIVERED_VALUE, "the connection to " + server + " is closed"));
    Runnable start =
        () -> {
          if (closed) {
            notSent.run();
            return;
          }
          Future<?> deadline =
              loop.schedule(
                  () -> expire(rpcId, type, timeout), NANOSECONDS.convert(timeout), NANOSECONDS);
          Consumer<Message> typed = reply -> replied.accept(replyClass.cast(reply));
          calls.put(rpcId, new Call(replyType, typed, failed, deadline));
          write(frame);
        };
    if (!onLoop(start)) {
      notSent.run();
    }
  }

  void close() {
    onLoop(() -> end(null));
  }

  void abort(IOException cause) {
    onLoop(() -> end(cause));
  }

  IOException broken(int opcode, IOException cause) {
    return new IOException(server + " sent a broken message, opcode " + opcode, cause);
  }

  /** On the heap, so a frame that is never written needs no release. */
  private static ByteBuf encode(Message message, int rpcId) {
    ByteBuf frame = Unpooled.wrappedBuffer(new byte[message.getSerializedSize() + 16]).clear();
    Frames.write(frame, message, rpcId);
    return frame;
  }

  /** Always as a task, so that no listener is called from within a call that it makes. */
  private boolean onLoop(Runnable task) {
    try {
      loop.execute(task);
      return true;
    } catch (RejectedExecutionException _) {
      return false;
    }
  }

  private void connect(InetSocketAddress address) {
    if (closed) {
      unreachable("the client is closed");
    } else if (address.isUnresolved()) {
      unreachable("the host name is unknown");
    } else {
      Reader reader = new Reader();
      ChannelFuture attempt =
          Transport.connect(
              loop,
              address,
              client.timeout,
              fresh -> fresh.pipeline().addLast(new FrameDecoder(reader), reader));
      attempt.addListener(_ -> attempted(attempt));
    }
  }

  private void attempted(ChannelFuture attempt) {
    if (attempt.isSuccess() && !closed) {
      channel = attempt.channel();
      opened.complete(this);
    } else if (attempt.isSuccess()) {
      attempt.channel().close();
    } else {
      unreachable(describe(attempt.cause()));
    }
  }

  /** The system's own words, without the call and the address that Netty puts around them. */
  private static String describe(Throwable failure) {
    if (failure instanceof ConnectTimeoutException) {
      return "no answer in time";
    }
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String text = root.getMessage() == null ? root.toString() : root.getMessage();
    return text.substring(text.lastIndexOf(':') + 1).strip().toLowerCase(Locale.ROOT);
  }

  private void unreachable(String why) {
    closed = true;
    opened.completeExceptionally(
        new RequestException(NOT_DELIVERED_VALUE, "cannot reach " + server + ": " + why));
    ended.complete(Optional.empty());
  }

  private void write(ByteBuf frame) {
    if (closed || channel == null) {
      return;
    }
    if (channel.bytesBeforeWritable() > MAX_UNSENT_BYTES) {
      end(new IOException(server + " has stopped reading"));
    } else {
      channel.writeAndFlush(frame, channel.voidPromise());
    }
  }

  private void expire(int rpcId, MessageType request, Duration timeout) {
    Call call = calls.remove(rpcId);
    if (call != null) {
      String why = server + " did not answer " + request + " in " + timeout.toMillis() + " ms";
      call.failed.accept(new RequestException(CALL_FAILED_VALUE, why));
    }
  }

  private void end(@Nullable IOException cause) {
    if (closed) {
      return;
    }
    closed = true;
    if (channel == null) {
      unreachable("the client is closed");
      return;
    }
    channel.close();
    String why =
        cause == null ? "closed before the reply came" : String.valueOf(cause.getMessage());
    for (Call call : List.copyOf(calls.values())) {
      call.deadline.cancel(false);
      call.failed.accept(new RequestException(CALL_FAILED_VALUE, why));
    }
    calls.clear();
    ended.complete(Optional.ofNullable(cause));
  }

  private final class Reader extends ChannelInboundHandlerAdapter implements FrameDecoder.Sink {
    @Override
    public void frame(Frame frame) {
      try {
        if (!closed && !takeReply(frame) && !isLateReply(frame)) {
          pushes.pushed(frame);
        }
      } catch (IOException e) {
        end(broken(frame.opcode(), e));
      }
    }

    @Override
    public void badLength() {
      end(new IOException(server + " sent a frame with a bad length"));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      end(new IOException(server + " closed the connection"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      end(new IOException("lost " + server + ": " + describe(cause), cause));
    }

    private boolean takeReply(Frame frame) throws IOException {
      int rpcId = calls.isEmpty() ? 0 : (int) frame.rpcId();
      Call call = calls.get(rpcId);
      if (call == null || call.replyType.opcode() != frame.opcode()) {
        return false;
      }
      Message reply = call.replyType.parse(frame.body(), frame.length());
      ReplyStatus status = ReplyStatus.of(frame);
      calls.remove(rpcId);
      call.deadline.cancel(false);
      if (status.code() == 0) {
        call.replied.accept(reply);
      } else {
        call.failed.accept(status.toException());
      }
      return true;
    }

    private boolean isLateReply(Frame frame) {
      MessageType request = client.messages.find(frame.opcode() - 1);
      return request != null && request.hasReply();
    }
  }
}
