package dev.shardway.internal.actor;

import dev.shardway.game.Outcome;
import dev.shardway.internal.link.Envelope;
import java.util.ArrayDeque;

/**
 * The way to something that moves from actor to actor, such as a unit. Messages keep their order
 * across a move, with any number in flight, and the sender keeps no copies.
 *
 * <p>An actor that has gone runs none of its remaining mail and returns it. At the first return the
 * route holds new messages back and sends a probe. Links keep order, so when the probe ends, every
 * earlier message has either run or come back. Only then does the route look for the new actor and
 * send it the returned messages, followed by the held ones. It belongs to the loop.
 */
public final class Route implements Destination {
  /** The opcode of a request that any mailbox answers when its turn comes. */
  static final int PROBE = 0;

  private static final byte[] NO_BODY = {};

  /** Finds the current actor, and then calls {@link #open} or {@link #fail}. */
  public interface Resolver {
    void resolve(Route route);
  }

  private enum Phase {
    UNRESOLVED,
    RESOLVING,
    OPEN,
    SETTLING,
    CLOSED
  }

  private final ActorLoop loop;
  private final Resolver resolver;
  private final int id;
  private final ArrayDeque<Envelope> returned = new ArrayDeque<>(0);
  private final ArrayDeque<Envelope> held = new ArrayDeque<>(0);
  private int heldBytes;
  private Phase phase = Phase.UNRESOLVED;
  private long target;

  public Route(ActorLoop loop, Resolver resolver) {
    this.loop = loop;
    this.resolver = resolver;
    id = loop.newRouteId();
    loop.routes.put(id, this);
  }

  @Override
  public void dispatch(ActorLoop from, Envelope post) {
    post.route = id;
    if (phase == Phase.OPEN) {
      loop.transmit(post, target);
    } else if (phase == Phase.CLOSED) {
      loop.drop(post, "the route is closed");
    } else if (held.size() >= Mailbox.MAX_POSTS || heldBytes >= Mailbox.MAX_BYTES) {
      loop.drop(post, "too many messages wait for the actor to be found");
    } else {
      heldBytes += post.length;
      held.add(post.copy());
      if (phase == Phase.UNRESOLVED) {
        resolve();
      }
    }
  }

  /** Looks for the actor again, once all that is in flight has run or come back. */
  public void refresh() {
    if (phase == Phase.UNRESOLVED) {
      resolve();
    } else if (phase == Phase.OPEN) {
      phase = Phase.SETTLING;
      Envelope probe = new Envelope().post(loop.id().value(), PROBE, NO_BODY, 0);
      probe.call = loop.calls.open(new Settler(), 0, Calls.NO_DEADLINE);
      loop.transmit(probe, target);
    }
  }

  public boolean hasWaitingMail() {
    return !returned.isEmpty() || !held.isEmpty();
  }

  public void open(InstanceId actor) {
    if (phase != Phase.RESOLVING) {
      return;
    }
    phase = Phase.OPEN;
    target = actor.value();
    for (Envelope post : takeWaitingMail()) {
      // Whoever was told that a request has ended should not see it start afterwards.
      if (post.call == 0 || loop.calls.isOpen(post.call)) {
        loop.transmit(post, target);
      }
    }
  }

  /** Ends all that waits as not delivered. The next message starts a new search. */
  public void fail(String why) {
    if (phase == Phase.RESOLVING) {
      phase = Phase.UNRESOLVED;
      takeWaitingMail().forEach(post -> loop.drop(post, why));
    }
  }

  public void close() {
    phase = Phase.CLOSED;
    loop.routes.remove(id);
    takeWaitingMail().forEach(post -> loop.drop(post, "the route is closed"));
  }

  void returned(Envelope post) {
    if (phase == Phase.OPEN || phase == Phase.SETTLING) {
      returned.add(post.copy());
      refresh();
    } else {
      loop.drop(post, "it came back after its link was interrupted");
    }
  }

  private void resolve() {
    phase = Phase.RESOLVING;
    resolver.resolve(this);
  }

  private ArrayDeque<Envelope> takeWaitingMail() {
    ArrayDeque<Envelope> mail = new ArrayDeque<>(returned);
    mail.addAll(held);
    returned.clear();
    held.clear();
    heldBytes = 0;
    return mail;
  }

  private final class Settler implements Caller {
    @Override
    public void replied(long token, Envelope reply) {
      settled();
    }

    @Override
    public void failed(long token, Outcome.Failure<?> failure) {
      settled();
    }

    private void settled() {
      if (phase == Phase.SETTLING) {
        resolve();
      }
    }
  }
}
