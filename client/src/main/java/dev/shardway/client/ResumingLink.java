package dev.shardway.client;

import static dev.shardway.proto.ErrorCode.NOT_DELIVERED_VALUE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.shardway.client.Outgoing.Kind;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.net.FrameTap;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.C2G_EnterGame;
import dev.shardway.proto.C2G_Goodbye;
import dev.shardway.proto.C2M_Clock;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.G2C_EnterGame;
import dev.shardway.proto.G2C_EnterMap;
import dev.shardway.proto.M2C_Ack;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_Moves;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A link that outlives its connections: the client's side of "Resuming" in docs/protocol.md. */
final class ResumingLink implements Link {
  private static final int ENTER_SCENE = MessageType.of(M2C_EnterScene.class).opcode();
  private static final int ENTER = MessageType.of(M2C_Enter.class).opcode();
  private static final int MOVES = MessageType.of(M2C_Moves.class).opcode();
  private static final int LEAVE = MessageType.of(M2C_Leave.class).opcode();
  private static final int ACK = MessageType.of(M2C_Ack.class).opcode();

  /** Called on the loop. */
  interface Events {
    default void interrupted(IOException cause) {}

    default void resumed() {}

    default void streamLost() {}

    default void leftWorld() {}
  }

  private enum Phase {
    CONNECTED,
    /** Connected, with a backlog that leaves at a {@link Pace}. */
    CATCHING_UP,
    INTERRUPTED,
    CLOSED
  }

  private final Client client;
  private final EventLoop loop;
  private final Redial redial;
  private final Receipts receipts;
  private final Outbox outbox = new Outbox();
  private final OpenRequests requests = new OpenRequests(outbox);
  private final Heartbeat heartbeat = new Heartbeat();
  private final AtomicInteger lastRpcId = new AtomicInteger();
  private final CompletableFuture<Optional<IOException>> ended = new CompletableFuture<>();
  private final Future<?> beats;
  private volatile Phase phase = Phase.CONNECTED;
  private volatile Connection gate;
  private Pace pace = new Pace(System.nanoTime());
  private FrameTap pushes = _ -> {};
  private Events events = new Events() {};

  /** Null at the character list. */
  private @Nullable Long character;

  /** An entry or a leaving that the Gate has yet to answer. */
  private @Nullable Outgoing barrier;

  private long untakenAtLastDrop;
  private boolean isFlushDue;

  /** On the connection's loop, before its next frame is read. */
  ResumingLink(Client client, Connection first, String account, ByteString token) {
    this.client = client;
    gate = first;
    loop = first.loop;
    redial = new Redial(client, this, loop, account, token);
    receipts =
        new Receipts(
            loop,
            outbox,
            () -> isConnected() && hasStream(),
            ack -> write(new Outgoing(ack, 0, null)));
    long beat = client.heartbeat.toNanos();
    beats = loop.scheduleWithFixedDelay(this::beat, beat, beat, NANOSECONDS);
    first.listenToAll(this::read);
    first.ended().thenAccept(this::dropped);
  }

  void report(Events events) {
    this.events = events;
  }

  @Override
  public void listen(FrameTap pushes) {
    this.pushes = pushes;
  }

  @Override
  public void send(Message message) {
    Outgoing item = new Outgoing(message, 0, null);
    gate.onLoop(() -> submit(item));
  }

  @Override
  public <R extends Message> void request(
      Message request,
      Class<R> replyClass,
      Duration timeout,
      Consumer<R> replied,
      Consumer<RequestException> failed) {
    Call call = new Call(request, replyClass, replied, failed);
    Outgoing item = new Outgoing(request, lastRpcId.updateAndGet(Call::idAfter), call);
    Runnable notSent = () -> call.fail(NOT_DELIVERED_VALUE, "the session is closed");
    Runnable start =
        () -> {
          if (phase == Phase.CLOSED) {
            notSent.run();
            return;
          }
          call.expireAfter(
              timeout, loop, () -> requests.expire(item, gate.unanswered(call.type, timeout)));
          requests.add(item);
          submit(item);
        };
    if (!gate.onLoop(start)) {
      notSent.run();
    }
  }

  @Override
  public boolean isOpen() {
    return phase != Phase.CLOSED;
  }

  @Override
  public boolean isOnKcp() {
    return gate.isOnKcp();
  }

  @Override
  public CompletableFuture<Optional<IOException>> ended() {
    return ended;
  }

  @Override
  public void close() {
    gate.onLoop(() -> end(null));
  }

  @Override
  public void abort(IOException cause) {
    gate.onLoop(() -> end(cause));
  }

  @Override
  public IOException broken(int opcode, IOException cause) {
    return gate.broken(opcode, cause);
  }

  /** Takes a connection that has logged in back to where the player was. */
  CompletableFuture<?> reenter(Connection fresh) {
    gate = fresh;
    pace = new Pace(System.nanoTime());
    fresh.listenToAll(this::read);
    if (character == null) {
      return CompletableFuture.completedFuture(fresh);
    }
    var entry = C2G_EnterGame.newBuilder().setCharacterId(character).build();
    return fresh.ask(entry, G2C_EnterGame.class, client.timeout);
  }

  void resumed() {
    phase = Phase.CATCHING_UP;
    heartbeat.heard();
    heartbeat.said();
    events.resumed();
    gate.ended().thenAccept(this::dropped);
    flush();
    receipts.acknowledgeSoon();
  }

  void end(@Nullable IOException cause) {
    if (phase == Phase.CLOSED) {
      return;
    }
    phase = Phase.CLOSED;
    beats.cancel(false);
    gate.write(Connection.encode(C2G_Goodbye.getDefaultInstance(), 0));
    gate.end(null);
    redial.stop();
    outbox.restartAt(0);
    outbox.withdrawAll(_ -> true);
    requests.failAll(_ -> true, Connection.whyUnanswered(cause));
    ended.complete(Optional.ofNullable(cause));
  }

  private void dropped(Optional<IOException> ending) {
    IOException cause = ending.orElse(null);
    if (phase == Phase.CLOSED || cause == null || cause instanceof ProtocolException) {
      end(cause);
      return;
    }
    phase = Phase.INTERRUPTED;
    barrier = null;
    outbox.rewind();
    // A message for which the Gate closes the connection would be sent again for ever.
    boolean isStuck = untakenAtLastDrop != 0 && untakenAtLastDrop == outbox.firstUntaken();
    untakenAtLastDrop = outbox.firstUntaken();
    events.interrupted(cause);
    requests.interrupted(Connection.whyUnanswered(cause));
    redial.start(cause, !isStuck);
  }

  /** The number that the Gate gave the latest resumed login, or 0. For any thread. */
  long latestLogin() {
    return redial.latestLogin;
  }

  private boolean isConnected() {
    return phase == Phase.CONNECTED || phase == Phase.CATCHING_UP;
  }

  private boolean hasStream() {
    return character != null && receipts.stream() != 0;
  }

  private void submit(Outgoing item) {
    if (phase == Phase.CLOSED || (phase == Phase.INTERRUPTED && item.kind == Kind.FLEETING)) {
      return;
    }
    outbox.add(item);
    if (outbox.isOverfull()) {
      end(new IOException("over " + (Outbox.MAX_BYTES >> 20) + " MiB wait for the server"));
    }
    flush();
  }

  private void flush() {
    while (isConnected() && barrier == null) {
      Outgoing item = outbox.peek();
      if (item == null) {
        phase = Phase.CONNECTED;
        return;
      }
      long wait = phase == Phase.CATCHING_UP ? pace.nanosUntil(item.cost(), System.nanoTime()) : 0;
      if (wait > 0) {
        flushAfter(wait);
        return;
      }
      outbox.advance(hasStream());
      barrier = item.changesPhase() ? item : null;
      write(item);
      if (item.number != 0) {
        receipts.count(item.bytes);
      }
    }
  }

  private void flushAfter(long nanos) {
    if (!isFlushDue) {
      isFlushDue = true;
      Runnable flush =
          () -> {
            isFlushDue = false;
            flush();
          };
      loop.schedule(flush, nanos, NANOSECONDS);
    }
  }

  private void write(Outgoing item) {
    pace.spend(item.cost(), System.nanoTime());
    heartbeat.said();
    gate.write(item.frame());
  }

  private void beat() {
    switch (isConnected() ? heartbeat.beat() : Heartbeat.Verdict.FINE) {
      case FINE -> {}
      case PING -> {
        int rpcId = lastRpcId.updateAndGet(Call::idAfter);
        write(new Outgoing(C2R_Ping.getDefaultInstance(), rpcId, null));
      }
      case SILENT -> gate.end(new IOException(gate + " has gone silent"));
    }
  }

  private void read(Frame frame) throws IOException {
    heartbeat.heard();
    int opcode = frame.opcode();
    if (opcode == MOVES || opcode == ENTER || opcode == LEAVE) {
      pushes.pushed(frame);
    } else if (opcode == ENTER_SCENE) {
      greeted(M2C_EnterScene.parser().parseFrom(frame.body(), 0, frame.length()));
      pushes.pushed(frame);
    } else if (opcode == ACK) {
      acknowledged(M2C_Ack.parser().parseFrom(frame.body(), 0, frame.length()));
    } else {
      Trailer trailer = Trailer.of(frame);
      if (receipts.admit(trailer.seq(), frame.length())
          && !takeReply(frame, trailer)
          && !client.isReply(opcode)) {
        pushes.pushed(frame);
      }
    }
  }

  private boolean takeReply(Frame frame, Trailer trailer) throws IOException {
    Outgoing request = requests.find(trailer.rpcId());
    if (request == null || request.call == null || !request.call.isAnsweredBy(frame)) {
      return false;
    }
    Message reply = request.call.read(frame);
    requests.remove(request);
    if (request.kind == Kind.LEAVE) {
      character = null;
      outbox.restartAt(0);
      // A scene that began meanwhile has made the session ask for its clock.
      outbox.withdrawAll(item -> item.message instanceof C2M_Clock);
      requests.failAll(
          open -> open.number != 0 || open.message instanceof C2M_Clock,
          "the player left before the reply came");
      events.leftWorld();
    } else if (request.kind == Kind.ENTER && trailer.error() == 0) {
      character =
          request.message instanceof C2G_EnterGame entry
              ? entry.getCharacterId()
              : ((G2C_EnterMap) reply).getUnitId();
    }
    request.call.answer(reply, trailer);
    if (request == barrier) {
      barrier = null;
      flush();
      receipts.acknowledgeSoon();
    }
    return true;
  }

  private void greeted(M2C_EnterScene entry) {
    if (entry.getStream() != receipts.stream()) {
      if (hasStream()) {
        events.streamLost();
        outbox.withdrawAll(item -> item.kind == Kind.RELIABLE);
        requests.failAll(open -> open.kind == Kind.RELIABLE, "the stream to the unit was lost");
      }
      receipts.begin(entry.getStream());
      outbox.restartAt(entry.getTaken());
    } else if (character == null) {
      outbox.restartAt(entry.getTaken());
    }
    outbox.taken(entry.getTaken());
    if (outbox.firstUntaken() != 0) {
      // They may be on their way, or lost between two servers. The answer tells which.
      receipts.acknowledge();
    }
  }

  private void acknowledged(M2C_Ack ack) {
    // Any other number is of a stream that no M2C_EnterScene has named yet.
    if (ack.getTaken() >= receipts.stream() && ack.getTaken() <= outbox.lastNumber()) {
      outbox.taken(ack.getTaken());
      if (ack.getResend() && isConnected()) {
        outbox.rewind();
        phase = Phase.CATCHING_UP;
        flush();
      }
    }
  }
}
