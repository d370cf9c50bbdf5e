package dev.shardway.internal.game;

import com.google.protobuf.Message;
import dev.shardway.game.Outcome;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Destination;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.proto.Call_Probe;
import dev.shardway.internal.proto.Call_Probe.Wait;
import dev.shardway.internal.proto.Character_Borrow;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An actor's calls, watched for cycles. While one takes long, probes go after it, past the held
 * mailboxes, from each actor to the one that it waits for. One that comes home has found a cycle.
 */
final class WatchedCalls {
  private static final String CYCLE = "actors waited for each other";

  private static final long PROBE_MILLIS = 100;

  private static final class Open {
    final long number;
    final Destination to;
    final Consumer<String> abandon;
    final Wait wait;
    boolean isSlow;

    Open(long number, Destination to, Wait wait, Consumer<String> abandon) {
      this.wait = wait;
      this.number = number;
      this.to = to;
      this.abandon = abandon;
    }
  }

  private final GameActor actor;
  private @Nullable Open open;
  private long count;

  WatchedCalls(GameActor actor) {
    this.actor = actor;
  }

  <R extends Message> Outcome<R> call(Destination to, Message request, Class<R> reply) {
    CompletableFuture<Outcome<R>> outcome = new CompletableFuture<>();
    actor.ask(to, request, reply, Actor.DEADLINE, outcome::complete);
    // The request stays in the other's mailbox, and may yet run.
    open =
        new Open(
            ++count,
            to,
            request instanceof Character_Borrow ? Wait.LOAN : Wait.REPLY,
            why -> outcome.complete(new Outcome.Unknown<>(why)));
    probeSoon(open);
    try {
      return actor.park(outcome);
    } finally {
      open = null;
    }
  }

  void follow(Call_Probe probe, InstanceId sender) {
    Lender lender = actor.lender();
    Wait wait = probe.getWait();
    Optional<InstanceId> borrower = lender.borrower();
    if (borrower.isPresent() && (wait == Wait.LOAN || (wait == Wait.REPLY && open == null))) {
      // The sender waits for whoever has this actor's document, unless it is about to get that.
      if (wait == Wait.REPLY || !borrower.get().equals(sender)) {
        actor.tell(borrower.get(), probe.toBuilder().setWait(Wait.RETURN).build());
      }
      return;
    }
    if (open == null || !open.isSlow || (wait == Wait.LOAN && lender.lendsPastItsExchange())) {
      return;
    }
    String name = actor.name();
    String origin = probe.getPath(0);
    if (origin.equals(name) && probe.getCall() == open.number) {
      String cycle = String.join(" -> ", probe.getPathList()) + " -> " + name;
      actor.loop().incidents().count(CYCLE, cycle);
      open.abandon.accept("a call cycle: " + cycle);
    } else if (origin.compareTo(name) > 0 && !probe.getPathList().contains(name)) {
      // Only the probe of the greatest name goes all the way round, so one call is given up.
      actor.tell(open.to, probe.toBuilder().addPath(name).setWait(open.wait).build());
    }
  }

  private void probeSoon(Open call) {
    actor
        .loop()
        .eventLoop()
        .schedule(() -> actor.strand().run(() -> probe(call)), PROBE_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void probe(Open call) {
    if (open == call) {
      call.isSlow = true;
      actor.tell(
          call.to,
          Call_Probe.newBuilder()
              .addPath(actor.name())
              .setCall(call.number)
              .setWait(call.wait)
              .build());
      probeSoon(call);
    }
  }
}
