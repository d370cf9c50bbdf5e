package dev.shardway.internal.gate;

import dev.shardway.internal.connection.ClientConnection;
import dev.shardway.internal.proto.G2M_ViewBudget;
import io.netty.buffer.ByteBuf;
import java.time.Duration;

/**
 * Passes a scene's view to one client. One that falls behind needs the present, not the past: it
 * gets none until its link is free, and then a fresh and thinner one.
 */
final class ViewFeed {
  static final String THINNED = "a client fell behind, and got a thinner view";
  private static final Duration POLL = Duration.ofMillis(50);

  /** A client whose backlog has not shrunk for so long has stopped reading. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private final Session session;
  private final ClientConnection client;
  private final UnitLink link;
  private final LinkGauge gauge = new LinkGauge();
  private boolean isWaiting;

  ViewFeed(Session session, UnitLink link) {
    this.session = session;
    this.link = link;
    client = session.client;
  }

  /** In bytes a second, or 0 if the link has kept up. */
  int budget() {
    return gauge.budget();
  }

  boolean isWaiting() {
    return isWaiting;
  }

  /** Level 0 cannot be told to forget a view, so it gets all or is expelled. */
  void show(ByteBuf frames, boolean isFar, long now) {
    if (isWaiting) {
      return;
    }
    if (client.level() > 0 && !gauge.takes(frames.readableBytes(), client.backlog(), now)) {
      isWaiting = true;
      session.loop().incidents().count(THINNED, client.address());
      awaitLink(now, client.backlog());
      return;
    }
    session.gate.views.write(client, frames, isFar, now);
    if (gauge.rises(now)) {
      session.tell(link.route(), G2M_ViewBudget.newBuilder().setBudget(budget()).build());
    }
  }

  private void awaitLink(long since, long formerBacklog) {
    long now = session.now();
    long backlog = client.backlog();
    if (backlog == 0) {
      gauge.caughtUp(now);
      isWaiting = false;
      link.attachAgain();
    } else if (now - since > LONGEST_WAIT.toNanos()) {
      client.expelUnread();
    } else {
      session.after(POLL, () -> awaitLink(backlog < formerBacklog ? now : since, backlog));
    }
  }
}
