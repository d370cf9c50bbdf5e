package dev.shardway.internal.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Service;
import dev.shardway.game.State;
import dev.shardway.game.Table;
import dev.shardway.game.Unit;
import dev.shardway.internal.tally.C2G_Greet;
import dev.shardway.internal.tally.C2M_Greet;
import dev.shardway.internal.tally.GateGreeting;
import dev.shardway.internal.tally.Greeting;
import dev.shardway.internal.tally.NextNumber;
import dev.shardway.internal.tally.Shown;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.time.Duration;

/** A game that a test packs into jars, each with its own version in a resource. */
public final class Greeter implements GameModule {
  private static final Service DESK = Service.single("desk");

  record Word(int id, String text) {}

  record Rang(Unit unit) {}

  @Override
  public void install(Game game) {
    Loaders.ALL.add(new WeakReference<>(getClass().getClassLoader()));
    int version = version();
    Table<Word> words = game.table("words", Word.class);
    Component<Int64Value> first = Component.of("count", Int64Value.getDefaultInstance()).saved();
    Component<Int64Value> count =
        version < 100 ? first : first.version(2, old -> Int64Value.of(100 * old.getValue()));
    game.add(count);
    game.on(
        Rang.class, event -> event.unit().push(NextNumber.newBuilder().setValue(version).build()));
    game.units()
        .every(
            Duration.ofMillis(100), unit -> unit.push(Shown.newBuilder().setValue(version).build()))
        .onWaitingRequest(
            C2M_Greet.class,
            (unit, request) -> {
              if (request.getMillis() > 0) {
                Duration pause = Duration.ofMillis(request.getMillis());
                unit.push(NextNumber.getDefaultInstance());
                unit.await(Loaders.GO_ON);
                unit.after(pause, () -> unit.raise(new Rang(unit)));
              }
              return Greeting.newBuilder()
                  .setVersion(version)
                  .setWord(words.require(1).text())
                  .setCount(raise(unit, count))
                  .build();
            });
    game.host(DESK)
        .onRequest(
            C2G_Greet.class,
            (desk, _) ->
                GateGreeting.newBuilder()
                    .setServiceVersion(version)
                    .setCount(raise(desk, count))
                    .build());
    game.connections()
        .onWaitingRequest(
            C2G_Greet.class,
            (client, request) ->
                client.call(DESK.address(), request, GateGreeting.class).orThrow().toBuilder()
                    .setGateVersion(version)
                    .build());
    game.scenes().every(Duration.ofMillis(100), _ -> Integer.parseInt("version " + version));
  }

  private static long raise(State state, Component<Int64Value> count) {
    return state.update(count, before -> Int64Value.of(before.getValue() + 1)).getValue();
  }

  private int version() {
    try (InputStream in = getClass().getResourceAsStream("/version.txt")) {
      return Integer.parseInt(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
