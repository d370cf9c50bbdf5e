package dev.shardway.client;

import com.google.protobuf.ByteString;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Queue;
import java.util.concurrent.CompletableFuture;

/**
 * One login, from the Realm's ticket to a session at the Gate.
 *
 * @param result the caller's future, which the caller may cancel at any step
 */
record Login(Client client, SessionListener listener, CompletableFuture<Session> result) {
  /** Fails if the Gate is not reached. From there on, {@code result} gets the outcome. */
  CompletableFuture<Void> run(C2R_Login request) {
    return getTicket(request)
        .thenCompose(
            ticket ->
                client
                    .dialer
                    .connect(Dialer.gateAt(ticket.getAddress()))
                    .thenAccept(gate -> enter(gate, request.getAccount(), ticket.getKey())));
  }

  private CompletableFuture<R2C_Login> getTicket(C2R_Login request) {
    return client.dialer.withRealm(
        realm -> {
          // A login that is cancelled leaves the queue.
          result.whenComplete((_, _) -> realm.close());
          return new QueueingLogin(realm, client.timeout)
              .ask(request, news -> client.callbacks.execute(() -> tellPlace(news)));
        });
  }

  private void tellPlace(R2C_Queue news) {
    try {
      listener.onQueued(news.getPlace(), news.getLength());
    } catch (RuntimeException e) {
      client.listenerFailed(listener, e);
    }
  }

  private void enter(Connection gate, String account, long key) {
    // A login that was cancelled must not replace the account's live one.
    if (result.isDone()) {
      gate.close();
      return;
    }
    boolean resumes = client.level > 0 && client.resumeFor.isPositive();
    ByteString token = resumes ? Redial.newToken() : ByteString.EMPTY;
    gate.request(
        C2G_LoginGate.newBuilder().setKey(key).setResumeToken(token).build(),
        G2C_LoginGate.class,
        client.timeout,
        reply -> {
          Link link =
              resumes ? client.dialer.track(new ResumingLink(client, gate, account, token)) : gate;
          Session session = new Session(client, link, account, reply, listener);
          client.callbacks.execute(
              () -> {
                if (!result.complete(session)) {
                  session.close();
                }
              });
        },
        failure -> {
          gate.close();
          client.fail(result, failure);
        });
  }
}
