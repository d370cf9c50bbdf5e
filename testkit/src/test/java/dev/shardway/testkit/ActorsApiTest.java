package dev.shardway.testkit;

import static dev.shardway.testkit.Scripts.BANK;
import static dev.shardway.testkit.Scripts.GOLD;
import static dev.shardway.testkit.Scripts.note;
import static dev.shardway.testkit.Scripts.pay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.client.RequestException;
import dev.shardway.game.Actor;
import dev.shardway.game.Address;
import dev.shardway.game.Events;
import dev.shardway.game.Refusal;
import dev.shardway.game.Scene;
import dev.shardway.game.Service;
import dev.shardway.game.ServiceActor;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.internal.probe.C2G_Run;
import dev.shardway.internal.probe.C2M_Emote;
import dev.shardway.internal.probe.C2M_Run;
import dev.shardway.internal.probe.G2C_Run;
import dev.shardway.internal.probe.M2C_Run;
import dev.shardway.internal.probe.Note;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ActorsApiTest {
  private static final Service CLOCK = Service.single("clock");

  private final Scripts scripts = new Scripts();
  private final AtomicInteger chimes = new AtomicInteger();
  private final List<C2M_Emote> emotes = new CopyOnWriteArrayList<>();

  @RegisterExtension
  final TestWorld world =
      TestWorld.of(
          scripts,
          game -> {
            game.units().onMessage(C2M_Emote.class, (_, emote) -> emotes.add(emote));
            game.host(CLOCK).every(Duration.ofMinutes(1), _ -> chimes.incrementAndGet());
            game.on(Events.Connected.class, event -> event.connection().push(note("welcome")));
          });

  @Test
  void aKeyedServiceKeepsItsStateWhileItRestsAndASingleOneRunsUnasked() {
    TestPlayer ann = world.enter("Ann");
    List<ServiceActor> lives = new CopyOnWriteArrayList<>();
    Function<String, String> deposit =
        key ->
            ann.askWaiting(
                unit ->
                    scripts.call(
                        unit,
                        BANK.at(key),
                        ServiceActor.class,
                        bank -> {
                          lives.add(bank);
                          pay(bank, 1);
                          return bank.key() + bank.get(GOLD).getValue();
                        }));
    assertThat(Stream.of("a", "a", "b").map(deposit)).containsExactly("a1", "a2", "b1");

    world.advance(Duration.ofMinutes(6));

    assertThat(deposit.apply("a")).isEqualTo("a3");
    assertThat(lives.get(0)).isSameAs(lives.get(1)).isNotSameAs(lives.get(3));
    assertThat(chimes).hasValue(6);
    assertThatThrownBy(
            () ->
                ann.askWaiting(
                    unit ->
                        scripts.call(unit, Service.single("none").address(), Actor.class, _ -> 1)))
        .hasMessageContaining("hosts no service none");
    C2M_Run toNobody =
        scripts.onUnit(unit -> scripts.call(unit, new UnitId(999), Actor.class, _ -> 1));
    assertThat(catchThrowable(() -> ann.request(toNobody, M2C_Run.class)))
        .matches(e -> ((RequestException) e).code() == ErrorCode.UNAVAILABLE_VALUE);
  }

  @Test
  void aCallCycleEndsWithAnErrorThatNamesItsActors() {
    TestPlayer ann = world.enter("Ann");
    Address scene = ann.ask(unit -> unit.scene().address());
    C2M_Run cycle =
        scripts.onUnit(
            unit ->
                scripts.call(
                    unit,
                    BANK.at("a"),
                    Actor.class,
                    bank ->
                        scripts.call(
                            bank,
                            scene,
                            Scene.class,
                            town -> scripts.call(town, ann.id(), Unit.class, _ -> "reached"))));

    assertThatThrownBy(() -> ann.request(cycle, M2C_Run.class))
        .hasMessageContainingAll(
            "a call cycle", "character " + ann.id(), "service bank/a", "scene/1/line/1");
    assertThat(ann.request(scripts.onUnit(_ -> "alive"), M2C_Run.class).getResult())
        .isEqualTo("alive");
  }

  @Test
  void anExceptionIsAnsweredWithACodeAndHarmsNothingElse() {
    TestPlayer ann = world.enter("Ann");
    Function<Actor, Object> broken =
        _ -> {
          throw new IllegalStateException("a private detail");
        };

    assertThatExceptionOfType(RequestException.class)
        .isThrownBy(() -> ann.request(scripts.onUnit(broken::apply), M2C_Run.class))
        .matches(e -> e.code() == ErrorCode.CALL_FAILED_VALUE)
        .withMessageNotContaining("private");
    assertThatThrownBy(() -> ann.request(scripts.onConnection(broken::apply), G2C_Run.class))
        .hasMessageNotContaining("private");
    ann.run(
        unit -> {
          unit.after(Duration.ofSeconds(1), () -> unit.push(note("" + broken.apply(unit))));
          unit.after(Duration.ofSeconds(1), () -> unit.push(note("cancelled"))).cancel();
          unit.after(Duration.ofSeconds(2), () -> unit.push(note("later")));
        });
    world.advance(Duration.ofSeconds(2));

    assertThat(world.takeFailures()).isEqualTo(3);
    assertThat(notesOf(ann)).containsExactly("welcome", "later");
  }

  @Test
  void topicsReachTheirMembersInAnySceneAndBroadcastsThoseWhoSee() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    TestPlayer cy = world.enter("Cy");
    TestPlayer old = world.enterAtLevel0("old");
    List.of(ann, bob, old).forEach(player -> player.run(unit -> unit.join("guild")));
    bob.run(unit -> unit.later(() -> unit.travel(301)));

    C2G_Run publish =
        scripts.onConnection(
            client -> {
              client.publish("guild", note("first"));
              return client.character().orElseThrow();
            });
    assertThat(cy.request(publish, G2C_Run.class).getResult()).isEqualTo(cy.id().toString());
    ann.run(
        unit -> {
          unit.leave("guild");
          unit.publish("guild", note("second"));
          unit.broadcast(note("near"));
        });
    world.tick();

    assertThat(notesOf(ann)).containsExactly("welcome", "first", "near");
    assertThat(notesOf(bob)).containsExactly("welcome", "first", "second");
    assertThat(notesOf(cy)).containsExactly("welcome", "near");
    assertThat(notesOf(old)).isEmpty();
  }

  @Test
  void aClientsTextAndUndeclaredFieldsDoNoHarm() throws InvalidProtocolBufferException {
    TestPlayer ann = world.enter("Ann");
    C2M_Run quoting =
        scripts.onUnit(
            _ -> {
              throw new Refusal(300_000, "no guild " + "x".repeat(70_000));
            });
    assertThatThrownBy(() -> ann.request(quoting, M2C_Run.class))
        .hasMessageContaining("no guild x");
    assertThatThrownBy(() -> ann.run(_ -> new Refusal(0, "no").code()))
        .hasMessageContaining("means success");

    byte[] undeclared = {2 << 3, 1};
    C2M_Emote.Builder emote = C2M_Emote.newBuilder().setNote(note("wave"));
    ann.send(emote.clone().setNote(note("wave").toBuilder().mergeFrom(undeclared)).build());

    assertThat(emotes).containsExactly(emote.build());
  }

  @Test
  void aTestWaitsForAllThatAConnectionGoesOnToDo() {
    TestPlayer ann = world.enter("Ann");
    ann.request(
        scripts.onConnection(
            client -> {
              client.later(
                  () ->
                      Stream.of("a", "b", "c")
                          .forEach(key -> scripts.call(client, BANK.at(key), Actor.class, _ -> 1)));
              client.later(() -> client.push(note("done")));
              return "begun";
            }),
        G2C_Run.class);

    assertThat(notesOf(ann)).containsExactly("welcome", "done");
  }

  private static List<String> notesOf(TestPlayer player) {
    return player.received(Note.class).stream().map(Note::getText).toList();
  }
}
