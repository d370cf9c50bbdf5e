package dev.shardway.internal.launcher;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Unit;
import dev.shardway.internal.tally.NextNumber;
import dev.shardway.internal.tally.ReadTally;
import dev.shardway.internal.tally.Tallied;

/**
 * A tiny game. A unit takes the numbers 1, 2, 3 and so on; one that is out of order spoils its
 * tally for good.
 */
record Tally(Component<Int64Value> saved) implements GameModule {
  static final Component<Int64Value> SAVED =
      Component.of("tally", Int64Value.getDefaultInstance()).saved();
  static final ReadTally READ = ReadTally.getDefaultInstance();

  private static final Component<Int64Value> UNSAVED =
      Component.of("shadow", Int64Value.getDefaultInstance());

  static NextNumber number(long number) {
    return NextNumber.newBuilder().setValue(number).build();
  }

  @Override
  public void install(Game game) {
    game.add(saved, UNSAVED);
    game.units()
        .onMessage(NextNumber.class, (unit, next) -> count(unit, next.getValue()))
        .onRequest(
            ReadTally.class,
            (unit, _) ->
                Tallied.newBuilder()
                    .setSaved(unit.get(saved).getValue())
                    .setUnsaved(unit.get(UNSAVED).getValue())
                    .build());
  }

  private void count(Unit unit, long number) {
    boolean inOrder = number == unit.get(saved).getValue() + 1;
    unit.set(saved, Int64Value.of(inOrder ? number : -1));
    unit.set(UNSAVED, Int64Value.of(number));
  }
}
