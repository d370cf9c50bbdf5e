package dev.shardway.internal.locate;

import dev.shardway.game.Outcome;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Destination;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Route;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.proto.Location_Find;
import dev.shardway.internal.proto.Location_Found;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.time.Duration;
import java.util.List;

/** One loop's cache of routes to lasting ids. A route that is idle for a minute is dropped. */
public final class Locator extends Actor {
  private static final Duration IDLE = Duration.ofMinutes(1);
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration RETRY = Duration.ofMillis(50);

  private final Membership membership;
  private final Long2ObjectOpenHashMap<Search> searches = new Long2ObjectOpenHashMap<>();

  public Locator(ActorLoop loop, Membership membership) {
    super(new Strand(loop));
    this.membership = membership;
    start();
    every(IDLE, () -> List.copyOf(searches.values()).forEach(Search::dropIfIdle));
  }

  /** For senders on this locator's loop. */
  public Destination of(long lastingId) {
    return (from, envelope) -> {
      Search search = searches.computeIfAbsent(lastingId, Search::new);
      search.used = true;
      search.route.dispatch(from, envelope);
    };
  }

  @Override
  protected void receive(Envelope post) {}

  private final class Search implements Route.Resolver {
    private final long lastingId;
    private final Route route = new Route(loop(), this);
    private boolean used;
    private long lastFound;

    Search(long lastingId) {
      this.lastingId = lastingId;
    }

    void dropIfIdle() {
      if (!used) {
        // Closing at once would lose what may still come back from a held mailbox.
        route.refresh();
      }
      used = false;
    }

    @Override
    public void resolve(Route unused) {
      if (route.hasWaitingMail()) {
        lookUp(now() + PATIENCE.toNanos());
      } else {
        route.close();
        searches.remove(lastingId);
      }
    }

    private void lookUp(long deadline) {
      int keeper = Shards.of(membership).keeperOf(lastingId);
      if (keeper == 0) {
        retry(deadline, "no Location is ready");
        return;
      }
      Location_Find request = Location_Find.newBuilder().setId(lastingId).build();
      ask(
          InstanceId.service(keeper, 0),
          request,
          Location_Found.class,
          DEADLINE,
          outcome -> {
            switch (outcome) {
              case Outcome.Replied<Location_Found>(var reply) -> found(reply.getInstance());
              case Outcome.Failure<Location_Found> failure -> retry(deadline, failure.message());
            }
          });
    }

    private void found(long instance) {
      if (instance == 0) {
        route.fail("nothing has the id " + lastingId);
      } else if (instance == lastFound) {
        // That actor has just returned the mail, and Location may not have heard yet.
        after(RETRY, () -> route.open(new InstanceId(instance)));
      } else {
        lastFound = instance;
        route.open(new InstanceId(instance));
      }
    }

    private void retry(long deadline, String why) {
      if (now() < deadline) {
        after(RETRY, () -> lookUp(deadline));
      } else {
        route.fail(why);
      }
    }
  }
}
