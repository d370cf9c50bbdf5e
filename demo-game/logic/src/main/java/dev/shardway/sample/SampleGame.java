package dev.shardway.sample;

import com.google.protobuf.Message;
import dev.shardway.game.Actor;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.Scene;
import dev.shardway.game.Unit;
import dev.shardway.game.UnitId;
import dev.shardway.sample.proto.SampleError;
import java.util.List;
import java.util.Optional;

/** All of the sample game. */
public final class SampleGame implements GameModule {
  /** No id that the game makes is longer. */
  static final int MAX_ID = 64;

  @Override
  public void install(Game game) {
    game.moveScenesWhole();
    game.add(Cooldown.SOCIAL.component());
    Bags bags = new Bags(game);
    List.of(
            bags,
            new Combat(),
            new Revival(),
            new Monsters(),
            new Fights(),
            new CryptDoor(),
            new Loot(bags),
            new Drops(bags),
            new Skills(),
            new Chat(),
            new Parties(),
            new Trade(bags),
            new Mail(),
            new Auctions(),
            new Guilds(),
            new GuildHalls(),
            new Leaderboard(),
            new Office(bags))
        .forEach(module -> module.install(game));
  }

  static Refusal refusal(SampleError code, String message) {
    return new Refusal(code.getNumber(), message);
  }

  /** Also one who is busy, as in a trade: that is no way to be safe, or to lose a reward. */
  static Optional<Entity> entity(Scene scene, int id) {
    return scene.entity(new EntityId(id)).or(() -> scene.busyEntity(new EntityId(id)));
  }

  /** In the world or not. It waits. */
  static UnitId characterNamed(Actor asker, String name) {
    return asker
        .characters()
        .find(name)
        .orElseThrow(() -> refusal(SampleError.NO_SUCH_PLAYER, "no character has that name"));
  }

  /** As {@link #characterNamed}, for one that is to be {@linkplain #askPlayer asked}. */
  static UnitId otherNamed(Unit asker, String name) {
    return asker
        .characters()
        .find(name)
        .filter(id -> !id.equals(asker.unitId()))
        .orElseThrow(SampleGame::nobody);
  }

  /** Asks another character's unit. It waits. */
  static <R extends Message> void askPlayer(
      Unit asker, UnitId other, Message request, Class<R> reply) {
    Outcome<R> outcome = asker.call(other, request, reply);
    if (outcome instanceof Outcome.NotDelivered) {
      throw nobody();
    }
    outcome.orThrow();
  }

  private static Refusal nobody() {
    return refusal(SampleError.NO_SUCH_PLAYER, "no other player of that name is in the world");
  }
}
