package dev.shardway.internal.map.unit;

import com.google.protobuf.ByteString;
import com.google.protobuf.DiscardUnknownFieldsParser;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.Parser;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Answers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.net.Frames;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.M2G_UnitGone;
import dev.shardway.internal.proto.PackedMessage;
import dev.shardway.internal.proto.PackedSession;
import dev.shardway.internal.proto.Session_Replaced;
import dev.shardway.internal.proto.Unit_Pushed;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.C2M_Ack;
import dev.shardway.proto.CommonFields;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.M2C_Ack;
import dev.shardway.proto.M2C_EnterScene;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A unit's tie to its client: the session that it serves, and what is kept for that client. */
public final class UnitSession {
  private static final String FULL = "dropped messages for a client that did not take them";

  private static final int MAX_WAITING_BYTES = 1 << 20;
  private static final Parser<CommonFields> COMMON =
      DiscardUnknownFieldsParser.wrap(CommonFields.parser());

  private final GameActor unit;
  private final UnitId character;

  /** For a client that cannot resume: the pushes made between two sessions. */
  private final List<PackedMessage> waiting = new ArrayList<>(0);

  private int waitingBytes;
  private @Nullable ReliableStream stream;
  private @Nullable InstanceId session;
  private long loginEpoch;
  private long firstLoginEpoch;
  private int level;

  /** Whether a client may still hold a view with this scene's entity ids. */
  private boolean mayHoldView;

  /** The stream has gone on to another unit, which alone may number it now. */
  private boolean isPacked;

  /** Of the client's message that is being opened. */
  private int rpcId;

  UnitSession(GameActor unit, UnitId character) {
    this.character = character;
    this.unit = unit;
  }

  long loginEpoch() {
    return loginEpoch;
  }

  /** The protocol level of its last client. */
  public int level() {
    return level;
  }

  boolean canResume() {
    return stream != null;
  }

  public boolean isTied() {
    return session != null;
  }

  boolean isTiedTo(long actor) {
    return session != null && session.value() == actor;
  }

  boolean isTiedThrough(InstanceId loop) {
    return session != null && session.loop().equals(loop);
  }

  void checkLogin(long epoch) {
    if (epoch < loginEpoch) {
      throw new Refusal(ErrorCode.REPLACED, "a newer login holds the account");
    }
  }

  /** What was kept for an earlier login is dropped, unless this one resumes it. */
  void tie(G2M_Attach request, M2C_EnterScene.Builder greeting) {
    if (!isTiedTo(request.getSession())) {
      tellSession(Session_Replaced.getDefaultInstance());
    }
    session = new InstanceId(request.getSession());
    if (request.getFirstLoginEpoch() != firstLoginEpoch) {
      waiting.clear();
      stream = null;
    }
    loginEpoch = request.getLoginEpoch();
    firstLoginEpoch = request.getFirstLoginEpoch();
    level = request.getLevel();
    if (request.getCanResume()) {
      stream = stream == null ? new ReliableStream() : stream;
      greeting.setStream(stream.id()).setTaken(stream.taken());
    }
    tellSession(greeting.setContinues(mayHoldView && level >= 2).build());
    mayHoldView = true;
    (stream == null ? waiting : stream.kept()).forEach(this::send);
    waiting.clear();
    waitingBytes = 0;
  }

  /** A session that is still there does so, and one that has ended never hears of it. */
  void askToAttachAgain() {
    tellSession(M2G_UnitGone.newBuilder().setSuccessor(unit.id().value()).build());
  }

  void cut() {
    session = null;
  }

  /** The client has left for good, and numbers its messages afresh if it enters again. */
  void dropStream() {
    stream = null;
  }

  /** Whether a message from the client is to run. */
  boolean admit(Envelope post) throws InvalidProtocolBufferException {
    if (stream == null) {
      return true;
    }
    CommonFields common = COMMON.parseFrom(post.body, 0, post.length);
    rpcId = common.getRpcId();
    ReliableStream.Arrival arrival =
        common.getSeq() == 0 ? ReliableStream.Arrival.NEXT : stream.take(common.getSeq());
    return arrival == ReliableStream.Arrival.NEXT;
  }

  /** A client that can resume gets its replies as numbered pushes, which outlive its Gate. */
  @Nullable Answers answersTo(Envelope post) {
    MessageType type = stream == null ? null : unit.edition().messages().find(post.opcode);
    if (type == null || !type.hasReply() || !isTiedTo(post.sender)) {
      return null;
    }
    ReliableStream asked = stream;
    CommonFields.Builder common = CommonFields.newBuilder().setRpcId(rpcId);
    return new Answers() {
      @Override
      public void reply(Message reply) {
        answer(reply.toByteString());
      }

      @Override
      public void refuse(int code, String message) {
        // It may quote the client's own text, and must still fit a frame.
        common
            .setError(code)
            .setMessage(message.substring(0, Math.min(message.length(), Frames.MAX_ERROR_CHARS)));
        answer(ByteString.EMPTY);
      }

      private void answer(ByteString body) {
        if (stream == asked) {
          sendNumbered(type.opcode() + 1, body, common);
        }
      }
    };
  }

  void acknowledge(C2M_Ack ack) {
    if (stream != null) {
      stream.acknowledge(ack.getReceived());
      tellSession(
          M2C_Ack.newBuilder()
              .setTaken(stream.taken())
              .setResend(ack.getSent() > stream.taken())
              .build());
    }
  }

  public void push(Message message) {
    push(Packing.pack(message));
  }

  void push(PackedMessage message) {
    if (isPacked) {
      unit.tell(unit.routes().to(character), Unit_Pushed.newBuilder().setMessage(message).build());
    } else if (stream != null) {
      sendNumbered(message.getOpcode(), message.getBody(), CommonFields.newBuilder());
    } else if (session == null) {
      hold(message);
    } else {
      send(message);
    }
  }

  /** Unlike a push, this concerns the present session alone. */
  public void tellSession(Message message) {
    if (session != null) {
      unit.tell(session, message);
    }
  }

  PackedSession.Builder pack() {
    isPacked = true;
    PackedSession.Builder packed =
        PackedSession.newBuilder()
            .setLoginEpoch(loginEpoch)
            .setFirstLoginEpoch(firstLoginEpoch)
            .setLevel(level)
            .addAllPushes(waiting);
    return stream == null ? packed : packed.setStream(stream.state());
  }

  void unpack(PackedSession packed, boolean isSameScene) {
    mayHoldView = isSameScene;
    loginEpoch = packed.getLoginEpoch();
    firstLoginEpoch = packed.getFirstLoginEpoch();
    level = packed.getLevel();
    packed.getPushesList().forEach(this::hold);
    stream = packed.hasStream() ? new ReliableStream(packed.getStream()) : null;
  }

  private void sendNumbered(int opcode, ByteString body, CommonFields.Builder common) {
    ReliableStream current = Objects.requireNonNull(stream);
    send(current.number(opcode, body, common));
    if (current.isOverfull()) {
      // The new stream's id tells the client of its loss.
      unit.loop().incidents().count(FULL, unit.toString());
      stream = new ReliableStream();
      askToAttachAgain();
    }
  }

  private void send(PackedMessage push) {
    if (session != null) {
      unit.tell(session, push.getOpcode(), push.getBody().toByteArray());
    }
  }

  private void hold(PackedMessage push) {
    if (waitingBytes >= MAX_WAITING_BYTES) {
      unit.loop().incidents().count(FULL, unit.toString());
    } else {
      waitingBytes += Packing.OVERHEAD + push.getBody().size();
      waiting.add(push);
    }
  }
}
