package dev.shardway.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.protobuf.Message;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.wire.MessageType;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request's wait for its outcome, of which only the first counts. For one event loop. */
final class Call {
  final MessageType type;

  private final MessageType replyType;
  private final Consumer<Message> replied;
  private final Consumer<RequestException> failed;
  private @Nullable Future<?> deadline;
  private boolean isOver;

  <R extends Message> Call(
      Message request,
      Class<R> replyClass,
      Consumer<R> replied,
      Consumer<RequestException> failed) {
    type = MessageType.of(request.getClass());
    replyType = MessageType.of(replyClass);
    if (!type.hasReply() || replyType.opcode() != type.opcode() + 1) {
      throw new IllegalArgumentException(replyType + " is not the reply to " + type);
    }
    this.replied = reply -> replied.accept(replyClass.cast(reply));
    this.failed = failed;
  }

  static int idAfter(int rpcId) {
    return rpcId % Integer.MAX_VALUE + 1;
  }

  void expireAfter(Duration timeout, EventLoop loop, Runnable expire) {
    deadline = loop.schedule(expire, NANOSECONDS.convert(timeout), NANOSECONDS);
  }

  boolean isAnsweredBy(Frame frame) {
    return frame.opcode() == replyType.opcode();
  }

  Message read(Frame frame) throws IOException {
    return replyType.parse(frame.body(), frame.length());
  }

  void answer(Message reply, Trailer trailer) {
    if (!finish()) {
      return;
    }
    if (trailer.error() == 0) {
      replied.accept(reply);
    } else {
      failed.accept(trailer.toException());
    }
  }

  void fail(int code, String why) {
    if (finish()) {
      failed.accept(new RequestException(code, why));
    }
  }

  private boolean finish() {
    if (isOver) {
      return false;
    }
    isOver = true;
    if (deadline != null) {
      deadline.cancel(false);
    }
    return true;
  }
}
