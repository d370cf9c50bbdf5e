package dev.shardway.internal.connection;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.Limits;
import dev.shardway.internal.kcp.KcpChannel;
import dev.shardway.internal.net.Flusher;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.net.FrameDecoder;
import dev.shardway.internal.net.Frames;
import dev.shardway.internal.net.TokenBucket;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Recipient;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundBuffer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks what a client sends and hands it to the current phase, and gathers what goes back. */
public final class ClientConnection {
  private static final byte[] EMPTY = {};

  /** A long message counts as several, or a few clients could fill the link that all share. */
  private static final int BYTES_PER_MESSAGE = 1024;

  private final ActorLoop loop;
  private final Channel channel;
  private final Peer peer;
  private final Recipient port;
  private final TokenBucket budget;
  private final Flusher.Target flush = this::flush;
  private @Nullable Future<?> loginDeadline;
  private @Nullable ByteBuf unsent;
  private boolean isFlushDue;

  /** The {@link ViewWriter}'s: when it flushes what it last began to {@link #hold}. */
  long heldUntil;

  private Supplier<OpcodeTable> messages = () -> OpcodeTable.CLIENT;
  private volatile @Nullable WebSocketFraming webSocket;
  private Phase phase = Phase.BUSY;
  private int level;
  private long lastHeard;
  private boolean closed;

  public ClientConnection(ActorLoop loop, Channel channel, Recipient port, ClusterConfig config) {
    Limits limits = config.limits();
    this.loop = loop;
    this.channel = channel;
    this.port = port;
    peer = Peer.of(channel);
    budget = new TokenBucket(limits.messagesPerSecond(), limits.messageBurst(), loop.now());
    SendBuffer.limit(channel, limits.sendBufferBytes());
    if (!(channel instanceof KcpChannel)) {
      channel
          .pipeline()
          .addLast(new WebSocketUpgrade(this, peer, config.clientTransport().webSocket()));
    }
    Reader reader = new Reader();
    channel.pipeline().addLast(new FrameDecoder(reader), reader);
    loginDeadline =
        loop.eventLoop()
            .schedule(() -> expel(Offence.NO_LOGIN), limits.loginTimeout().toNanos(), NANOSECONDS);
    onClose(this::forget);
  }

  public ActorLoop loop() {
    return loop;
  }

  /** The client's own address, also behind a balancer. For any thread. */
  public InetSocketAddress address() {
    return peer.address();
  }

  /** For any thread. */
  public Origin origin() {
    return Origin.of(address().getAddress());
  }

  /** For any thread. */
  public boolean isConnected() {
    return channel.isOpen();
  }

  /** For any thread. */
  public boolean isWebSocket() {
    return webSocket != null;
  }

  /** When its last frame came, by the loop's clock. */
  public long lastHeard() {
    return lastHeard;
  }

  public int level() {
    return level;
  }

  /** Admits the messages of this protocol level. */
  public void speak(int level) {
    this.level = level;
  }

  /** Admits a game's messages too. */
  public void know(Supplier<OpcodeTable> messages) {
    this.messages = messages;
  }

  public void enter(Phase next) {
    phase = next;
  }

  /** Lifts the deadline for logging in, and lets the address open another connection. */
  public void loggedIn() {
    peer.releasePlace();
    if (loginDeadline != null) {
      loginDeadline.cancel(false);
      loginDeadline = null;
    }
  }

  /** The listener runs as a task of its own, so never in the middle of a send. */
  public void onClose(Runnable listener) {
    channel.closeFuture().addListener(_ -> loop.execute(listener));
  }

  public boolean isClosed() {
    return closed || !channel.isOpen();
  }

  public void push(Message message) {
    reply(message, 0);
  }

  public void reply(Message reply, int rpcId) {
    Frames.write(unsent(), reply, rpcId);
  }

  /** Sends a body that is already encoded. A reply that outgrows a frame becomes an error. */
  public void send(int opcode, byte[] body, int length, int rpcId) {
    try {
      Frames.write(unsent(), opcode, body, length, rpcId);
    } catch (IllegalArgumentException tooLong) {
      loop.incidents().count("a message for a client outgrew a frame", "opcode " + opcode);
      if (rpcId != 0) {
        refuse(opcode - 1, rpcId, ErrorCode.CALL_FAILED_VALUE, "" + tooLong.getMessage());
      }
    }
  }

  public void refuse(MessageType request, int rpcId, Refusal refusal) {
    refuse(request.opcode(), rpcId, refusal.code(), "" + refusal.getMessage());
  }

  public void refuse(int requestOpcode, int rpcId, int code, String message) {
    Frames.writeError(unsent(), requestOpcode + 1, rpcId, code, message);
  }

  /** Writes frames that other connections share, at once, behind all that was sent before. */
  void sendShared(ByteBuf frames) {
    if (!isClosed()) {
      writeUnsent();
      channel.writeAndFlush(frames.retainedDuplicate(), channel.voidPromise());
      checkBacklog();
    }
  }

  /** Copies shared frames behind all that was sent before, to leave with the next write. */
  void hold(ByteBuf frames) {
    if (!isClosed()) {
      gathered().writeBytes(frames, frames.readerIndex(), frames.readableBytes());
    }
  }

  int unsentBytes() {
    return unsent == null ? 0 : unsent.readableBytes();
  }

  /** The bytes that have been sent, and that the link has had no room for. */
  public long backlog() {
    ChannelOutboundBuffer waiting = channel.unsafe().outboundBuffer();
    return waiting == null ? 0 : waiting.totalPendingWriteBytes();
  }

  /** For a client that has stopped reading. */
  public void expelUnread() {
    if (!isClosed()) {
      SendBuffer.discardAtClose(channel);
      expel(Offence.NOT_READING);
    }
  }

  /** Counts the offence, and closes. */
  public void expel(Offence offence) {
    if (!isClosed()) {
      loop.incidents().count(offence.text(), address());
      if (webSocket != null) {
        webSocket.blame(offence);
      }
      close();
    }
  }

  /** Sends what the socket takes without waiting, and closes. */
  public void close() {
    if (!closed) {
      closed = true;
      writeUnsent();
      channel.flush().close();
    }
  }

  WebSocketFraming useWebSocket() {
    webSocket = new WebSocketFraming(this);
    return webSocket;
  }

  /** Counts so many messages against the client's rate, and expels it if they are too many. */
  boolean charge(int messages) {
    lastHeard = loop.now();
    boolean fits = budget.tryTake(messages, lastHeard) || loop.hasJustStalled();
    if (!fits) {
      expel(Offence.FLOOD);
    }
    return fits;
  }

  private ByteBuf unsent() {
    if (!isFlushDue) {
      isFlushDue = true;
      loop.flusher().flushSoon(flush);
    }
    return gathered();
  }

  private ByteBuf gathered() {
    if (unsent == null) {
      unsent = channel.alloc().ioBuffer();
    }
    return unsent;
  }

  private void writeUnsent() {
    ByteBuf frames = unsent;
    unsent = null;
    if (frames != null && channel.isOpen()) {
      channel.write(frames, channel.voidPromise());
    } else if (frames != null) {
      frames.release();
    }
  }

  void flush() {
    isFlushDue = false;
    writeUnsent();
    if (!isClosed()) {
      channel.flush();
      checkBacklog();
    }
  }

  private void checkBacklog() {
    if (!channel.isWritable()) {
      expelUnread();
    }
  }

  private void forget() {
    closed = true;
    phase = Phase.BUSY;
    writeUnsent();
    loggedIn();
  }

  private void receive(MessageType type, Frame frame, int rpcId)
      throws InvalidProtocolBufferException {
    if (type.is(C2R_Ping.class)) {
      send(type.opcode() + 1, EMPTY, 0, rpcId);
    } else if (phase.receive(type, frame, rpcId)) {
      return;
    } else if (type.hasReply()) {
      loop.incidents().count(Offence.WRONG_PHASE.text(), type);
      refuse(type, rpcId, new Refusal(ErrorCode.WRONG_PHASE, type + " does not fit this phase"));
    } else {
      expel(Offence.WRONG_PHASE);
    }
  }

  private boolean takes(MessageType type) {
    return type.level() <= level
        && (type.isFor(port) || (port == Recipient.GATE && type.isFor(Recipient.UNIT)));
  }

  private final class Reader extends ChannelInboundHandlerAdapter implements FrameDecoder.Sink {
    @Override
    public void frame(Frame frame) {
      if (closed || !charge(1 + frame.length() / BYTES_PER_MESSAGE)) {
        return;
      }
      MessageType type = messages.get().find(frame.opcode());
      long rpcId = frame.rpcId();
      if (type == null || !takes(type)) {
        expel(Offence.UNKNOWN_OPCODE);
      } else if (rpcId == Frame.MALFORMED) {
        expel(Offence.BROKEN_MESSAGE);
      } else {
        try {
          receive(type, frame, (int) rpcId);
        } catch (InvalidProtocolBufferException _) {
          expel(Offence.BROKEN_MESSAGE);
        }
      }
    }

    @Override
    public void badLength() {
      expel(Offence.BAD_LENGTH);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      if (!(cause instanceof IOException)) {
        loop.incidents().count("a client connection failed", address(), cause);
      }
      close();
    }
  }
}
