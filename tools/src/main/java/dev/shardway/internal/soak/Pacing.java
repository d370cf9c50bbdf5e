package dev.shardway.internal.soak;

import dev.shardway.client.Entity;
import dev.shardway.client.Position;
import dev.shardway.internal.swarm.Count;

/**
 * In the town, walks along and over the borders at their corner, and does not wait to arrive. So
 * whatever the bot does next may meet a crossing.
 */
final class Pacing implements Activity {
  /** A unit crosses once it stays 4 m past a border, and a monster at its heels stays behind. */
  private static final float PAST_BORDER = 5.5f;

  private final Activity elsewhere = new Walking();

  @Override
  public void act(Player player) throws InterruptedException {
    Entity self = player.session().self().orElse(null);
    if (self == null || SoakWorld.townLineOf(player.session()) == 0) {
      elsewhere.act(player);
    } else if (!self.isMoving()) {
      player.session().click(new Position(coordinate(player), 0, coordinate(player)));
      player.count(Count.CLICKS);
    }
  }

  private static float coordinate(Player player) {
    return switch (player.random.nextInt(5)) {
      case 0 -> player.random.nextFloat(-1, 1);
      case 1, 2 -> PAST_BORDER;
      default -> -PAST_BORDER;
    };
  }
}
