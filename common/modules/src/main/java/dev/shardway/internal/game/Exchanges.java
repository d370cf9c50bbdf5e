package dev.shardway.internal.game;

import dev.shardway.game.Characters;
import dev.shardway.game.State;
import dev.shardway.game.UnitId;
import dev.shardway.internal.records.CharacterRecord;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** An actor's reach to any character's saved state. */
record Exchanges(GameActor actor) implements Characters {
  /** No character's name is near this long, and a longer one is slow to fold. */
  private static final int MAX_NAME = 100;

  @Override
  public Optional<UnitId> find(String name) {
    return actor.waitFor(
        () ->
            name.length() > MAX_NAME
                ? Optional.empty()
                : Ownership.awaitOrRefuse(
                        actor, actor.home.node().store().read(CharacterRecord.nameKey(name)))
                    .map(CharacterRecord::named));
  }

  @Override
  public State read(UnitId character) {
    return actor.waitFor(
        () -> new Draft(actor, Ownership.readCharacter(actor, character)).sealed());
  }

  @Override
  public boolean change(String key, UnitId character, Consumer<State> change) {
    return actor.waitFor(
        new Exchange(actor, key, List.of(character), drafts -> change.accept(drafts.getFirst()))
            ::make);
  }

  @Override
  public boolean exchange(
      String key, UnitId first, UnitId second, BiConsumer<State, State> change) {
    return actor.waitFor(
        new Exchange(
                actor,
                key,
                List.of(first, second),
                drafts -> change.accept(drafts.getFirst(), drafts.getLast()))
            ::make);
  }
}
