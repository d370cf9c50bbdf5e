package dev.shardway.sample;

import dev.shardway.game.Component;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Service;
import dev.shardway.game.ServiceActor;
import dev.shardway.game.Unit;
import dev.shardway.sample.proto.C2G_Leaderboard;
import dev.shardway.sample.proto.G2C_Leaderboard;
import dev.shardway.sample.proto.Score;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One service for the cluster, which keeps the ten who have slain the most. */
final class Leaderboard implements GameModule {
  private static final Service SERVICE = Service.single("leaderboard");
  private static final Component<Score> SCORE =
      Component.of("score", Score.getDefaultInstance()).saved();
  private static final Component<G2C_Leaderboard> BEST =
      Component.of("best", G2C_Leaderboard.getDefaultInstance()).saved();
  private static final int PLACES = 10;

  @Override
  public void install(Game game) {
    game.add(SCORE, BEST);
    game.host(SERVICE)
        .onMessage(Score.class, Leaderboard::rank)
        .onRequest(C2G_Leaderboard.class, (board, _) -> board.get(BEST));
    game.connections()
        .onWaitingRequest(
            C2G_Leaderboard.class,
            (connection, request) ->
                connection.call(SERVICE.address(), request, G2C_Leaderboard.class).orThrow());
    game.on(
        Combat.Slain.class,
        event -> {
          if (event.killer() instanceof Unit unit) {
            count(unit);
          }
        });
  }

  /** It tells the total, so that a message lost in a crash is made up for by the next. */
  private static void count(Unit unit) {
    Score score =
        Score.newBuilder()
            .setCharacterId(unit.unitId().value())
            .setName(unit.name())
            .setKills(unit.get(SCORE).getKills() + 1)
            .build();
    unit.set(SCORE, score);
    unit.tell(SERVICE.address(), score);
  }

  private static void rank(ServiceActor board, Score score) {
    Stream<Score> others =
        board.get(BEST).getScoresList().stream()
            .filter(each -> each.getCharacterId() != score.getCharacterId());
    List<Score> best =
        Stream.concat(others, Stream.of(score))
            .sorted(Comparator.comparingLong(Score::getKills).reversed())
            .limit(PLACES)
            .toList();
    board.set(BEST, G2C_Leaderboard.newBuilder().addAllScores(best).build());
  }
}
