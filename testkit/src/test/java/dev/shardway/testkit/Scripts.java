package dev.shardway.testkit;

import com.google.protobuf.Int64Value;
import com.google.protobuf.StringValue;
import dev.shardway.game.Actor;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.Connection;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Handlers;
import dev.shardway.game.Service;
import dev.shardway.game.State;
import dev.shardway.game.Unit;
import dev.shardway.game.Viewers;
import dev.shardway.internal.probe.C2G_Run;
import dev.shardway.internal.probe.C2M_Run;
import dev.shardway.internal.probe.G2C_Run;
import dev.shardway.internal.probe.M2C_Run;
import dev.shardway.internal.probe.Note;
import dev.shardway.internal.probe.Ran;
import dev.shardway.internal.probe.Run;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A game whose waiting handlers run whatever code a test gives them. */
final class Scripts implements GameModule {
  static final Component<Int64Value> GOLD =
      Component.of("gold", Int64Value.getDefaultInstance()).saved().shownTo(Viewers.OWNER);
  static final Component<StringValue> TITLE =
      Component.of("title", StringValue.getDefaultInstance()).shownTo(Viewers.WATCHERS);
  static final Component<StringValue> SECRET =
      Component.of("secret", StringValue.getDefaultInstance()).saved();
  static final Service BANK = Service.keyed("bank");

  private final Map<String, Function<Actor, Object>> scripts = new ConcurrentHashMap<>();

  static Note note(String text) {
    return Note.newBuilder().setText(text).build();
  }

  static void pay(State state, long amount) {
    state.update(GOLD, gold -> Int64Value.of(gold.getValue() + amount));
  }

  C2M_Run onUnit(Function<Unit, Object> script) {
    return C2M_Run.newBuilder().setScript(add(Unit.class, script)).build();
  }

  C2G_Run onConnection(Function<Connection, Object> script) {
    return C2G_Run.newBuilder().setScript(add(Connection.class, script)).build();
  }

  /** Has the actor at an address run a script, and waits for the result. */
  <A extends Actor> String call(Actor from, Address to, Class<A> kind, Function<A, Object> script) {
    return from.call(to, Run.newBuilder().setScript(add(kind, script)).build(), Ran.class)
        .orThrow()
        .getResult();
  }

  @Override
  public void install(Game game) {
    game.add(GOLD, TITLE, SECRET);
    game.units()
        .onWaitingRequest(
            C2M_Run.class,
            (unit, run) -> M2C_Run.newBuilder().setResult(run(unit, run.getScript())).build());
    game.connections()
        .onWaitingRequest(
            C2G_Run.class,
            (client, run) -> G2C_Run.newBuilder().setResult(run(client, run.getScript())).build());
    for (Handlers<? extends Actor> handlers :
        List.of(game.units(), game.scenes(), game.host(BANK))) {
      handlers.onWaitingRequest(
          Run.class,
          (actor, run) -> Ran.newBuilder().setResult(run(actor, run.getScript())).build());
    }
  }

  private <A> String add(Class<A> kind, Function<A, Object> script) {
    String name = UUID.randomUUID().toString();
    scripts.put(name, actor -> script.apply(kind.cast(actor)));
    return name;
  }

  private String run(Actor actor, String script) {
    return String.valueOf(scripts.get(script).apply(actor));
  }
}
