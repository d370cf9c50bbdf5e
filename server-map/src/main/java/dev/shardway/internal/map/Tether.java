package dev.shardway.internal.map;

import com.google.protobuf.Message;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.internal.proto.Push;
import dev.shardway.internal.proto.Session_Replaced;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A unit's tie to its client: the session that it serves, and what waits while it has none. */
final class Tether {
  static final String FULL = "dropped a message for a client that was away too long";

  private static final int MAX_WAITING_BYTES = 1 << 20;
  private static final int BYTES_PER_PUSH = 64;

  private final Actor unit;
  private final List<Push> waiting = new ArrayList<>(0);
  private int waitingBytes;
  private @Nullable InstanceId session;
  private long loginEpoch;

  Tether(Actor unit) {
    this.unit = unit;
  }

  long loginEpoch() {
    return loginEpoch;
  }

  boolean isTied() {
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

  /** What was meant for an earlier login is dropped. */
  void tie(InstanceId next, long epoch, Message greeting) {
    if (!isTiedTo(next.value())) {
      tellSession(Session_Replaced.getDefaultInstance());
    }
    session = next;
    tellSession(greeting);
    if (epoch == loginEpoch) {
      waiting.forEach(push -> unit.tell(next, push.getOpcode(), push.getBody().toByteArray()));
    }
    loginEpoch = epoch;
    waiting.clear();
    waitingBytes = 0;
  }

  void cut() {
    session = null;
  }

  void push(Message message) {
    if (session == null) {
      hold(
          Push.newBuilder()
              .setOpcode(MessageType.opcodeOf(message))
              .setBody(message.toByteString())
              .build());
    } else {
      tellSession(message);
    }
  }

  /** Unlike a push, this concerns the present session alone. */
  void tellSession(Message message) {
    if (session != null) {
      unit.tell(session, message);
    }
  }

  void packInto(M2M_Arrive.Builder arrival) {
    arrival.setLoginEpoch(loginEpoch).addAllPushes(waiting);
  }

  void unpack(M2M_Arrive arrival) {
    loginEpoch = arrival.getLoginEpoch();
    arrival.getPushesList().forEach(this::hold);
  }

  private void hold(Push push) {
    if (waitingBytes >= MAX_WAITING_BYTES) {
      unit.loop().incidents().count(FULL, unit.toString());
    } else {
      waitingBytes += BYTES_PER_PUSH + push.getBody().size();
      waiting.add(push);
    }
  }
}
