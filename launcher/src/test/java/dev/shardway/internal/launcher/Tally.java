package dev.shardway.internal.launcher;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.internal.map.Unit;
import dev.shardway.internal.map.UnitRules;
import dev.shardway.internal.proto.Location_Find;
import dev.shardway.internal.proto.Location_Found;
import dev.shardway.internal.proto.M2L_Register;
import dev.shardway.internal.proto.Map_HadScene;
import dev.shardway.internal.proto.Map_HasScene;
import dev.shardway.internal.proto.Whereabouts;

/**
 * A tiny game, on inner messages that units have no other use for. A unit takes the numbers 1, 2, 3
 * and so on; one that is out of order spoils its tally for good.
 */
final class Tally {
  static final Component<Int64Value> SAVED =
      Component.of("tally", Int64Value.getDefaultInstance()).saved();
  static final Location_Find READ = Location_Find.getDefaultInstance();

  private static final Component<Int64Value> UNSAVED =
      Component.of("shadow", Int64Value.getDefaultInstance());

  private Tally() {}

  static UnitRules rules(Component<Int64Value> saved) {
    UnitRules rules = UnitRules.builtIn();
    rules.components().add(saved);
    rules
        .handlers()
        .onMessage(
            M2L_Register.class, (unit, next) -> count(unit, saved, next.getWhereabouts().getId()))
        .onRequest(
            Location_Find.class,
            (unit, _) ->
                Location_Found.newBuilder()
                    .setInstance(unit.components().get(saved).getValue())
                    .build())
        .onRequest(
            Map_HasScene.class,
            (unit, expected) ->
                Map_HadScene.newBuilder()
                    .setRuns(unit.components().get(UNSAVED).getValue() == expected.getScene())
                    .build());
    return rules;
  }

  static M2L_Register number(long number) {
    return M2L_Register.newBuilder().setWhereabouts(Whereabouts.newBuilder().setId(number)).build();
  }

  /** Asks whether the unsaved copy of the tally is this. */
  static Map_HasScene shadowIs(long number) {
    return Map_HasScene.newBuilder().setScene(number).build();
  }

  private static void count(Unit unit, Component<Int64Value> saved, long number) {
    boolean inOrder = number == unit.components().get(saved).getValue() + 1;
    unit.components().set(saved, Int64Value.of(inOrder ? number : -1));
    unit.components().set(UNSAVED, Int64Value.of(number));
  }
}
