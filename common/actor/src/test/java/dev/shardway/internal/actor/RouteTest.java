package dev.shardway.internal.actor;

import static dev.shardway.internal.actor.Puppet.answer;
import static dev.shardway.internal.actor.Puppet.note;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.proto.C2M_TestRequest;
import dev.shardway.proto.G2C_TestHotfixMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RouteTest {
  @AutoClose private final ManualLoop loop = new ManualLoop();
  private final List<String> log = new ArrayList<>();
  private final Puppet sender = new Puppet(new Strand(loop.actors));
  private final Route route = new Route(loop.actors, _ -> log.add("search"));

  @Test
  void searchesOnceAndAgainOnlyWhenTheActorHasGone() {
    Puppet first = target("first");
    sender.tell(route, note(1));
    sender.tell(route, note(2));
    route.open(first.id());
    loop.settle();

    first.stop();
    sender.tell(route, note(3));
    sender.ask(route, 4, log::add);
    loop.settle();
    sender.tell(route, note(5));
    route.open(target("second").id());
    loop.settle();

    assertThat(log)
        .containsExactly(
            "search", "first 1", "first 2", "search", "second 3", "second 4", "second 5", "ok");
  }

  @Test
  void aFailedSearchEndsWhatWaitsAndTheNextMessageSearchesAgain() {
    sender.ask(route, 1, log::add);
    sender.tell(route, note(2));
    route.fail("it lives nowhere");
    loop.settle();
    sender.ask(route, 3, log::add);
    route.close();
    loop.settle();

    assertThat(log)
        .containsExactly(
            "search",
            "NotDelivered: it lives nowhere",
            "search",
            "NotDelivered: the route is closed");
    assertThat(loop.incidents.total(ActorLoop.UNDELIVERED)).isOne();
    assertThat(loop.actors.routes).isEmpty();
  }

  @Test
  void aRequestThatTimedOutWhileItWaitedIsNeverSent() {
    sender.ask(route, 1, log::add);
    loop.advance(Actor.DEADLINE);

    route.open(target("target").id());
    loop.settle();

    assertThat(log).containsExactly("search", "Unknown: no reply came in time");
  }

  @Test
  void whatWaitsIsBounded() {
    IntStream.range(0, Mailbox.MAX_POSTS).forEach(n -> sender.tell(route, note(n)));

    sender.ask(route, "more", log::add);
    loop.settle();

    assertThat(log)
        .containsExactly(
            "search", "NotDelivered: too many messages wait for the actor to be found");
  }

  private Puppet target(String name) {
    Puppet actor = new Puppet(new Strand(loop.actors));
    actor
        .handlers
        .onMessage(G2C_TestHotfixMessage.class, (_, note) -> log.add(name + " " + note.getInfo()))
        .onRequest(
            C2M_TestRequest.class,
            (_, request) -> {
              log.add(name + " " + request.getRequest());
              return answer("ok");
            });
    return actor;
  }
}
