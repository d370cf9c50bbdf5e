package dev.shardway.client;

import static dev.shardway.proto.ErrorCode.CALL_FAILED_VALUE;
import static dev.shardway.proto.ErrorCode.NOT_DELIVERED_VALUE;

import dev.shardway.client.Outgoing.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The requests of a session that can resume, from their sending to their reply. */
final class OpenRequests {
  private final Map<Integer, Outgoing> byId = new LinkedHashMap<>();
  private final Outbox outbox;

  OpenRequests(Outbox outbox) {
    this.outbox = outbox;
  }

  void add(Outgoing request) {
    byId.put(request.rpcId, request);
  }

  @Nullable Outgoing find(int rpcId) {
    return byId.get(rpcId);
  }

  void remove(Outgoing request) {
    byId.remove(request.rpcId);
  }

  void expire(Outgoing request, String why) {
    if (request.kind == Kind.LEAVE || (request.kind == Kind.ENTER && request.wasWritten)) {
      // It goes on without its caller, since the session must learn where the player is.
      tell(request, CALL_FAILED_VALUE, why);
    } else {
      outbox.withdraw(request);
      fail(request, why);
    }
  }

  /** The Gate's answers went with the connection. The unit's are kept for the next. */
  void interrupted(String why) {
    outbox.withdrawAll(item -> item.wasWritten || item.kind == Kind.FLEETING);
    Predicate<Outgoing> atGate = request -> request.wasWritten && request.number == 0;
    failAll(atGate.and(request -> request.kind != Kind.QUESTION && !request.changesPhase()), why);
    outbox.putBack(those(atGate));
  }

  void failAll(Predicate<Outgoing> which, String why) {
    those(which).forEach(request -> fail(request, why));
  }

  private List<Outgoing> those(Predicate<Outgoing> which) {
    return byId.values().stream().filter(which).toList();
  }

  private void fail(Outgoing request, String why) {
    remove(request);
    tell(request, request.wasWritten ? CALL_FAILED_VALUE : NOT_DELIVERED_VALUE, why);
  }

  private static void tell(Outgoing request, int code, String why) {
    if (request.call != null) {
      request.call.fail(code, why);
    }
  }
}
