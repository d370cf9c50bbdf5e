package dev.shardway.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.proto.M2C_PathfindingResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class WalkTest {
  private static final long SECOND = 1_000_000_000;

  @Test
  void walksFiveMetresASecondRoundCornersAndStopsAtTheEnd() {
    Position corner = new Position(10, 0, 0);
    Position end = new Position(10, 6, -8);
    Walk walk = new Walk(List.of(new Position(0, 0, 0), corner, corner, end), -SECOND);

    assertThat(walk.positionAt(0)).isEqualTo(new Position(5, 0, 0));
    assertThat(walk.positionAt(2 * SECOND)).isEqualTo(new Position(10, 3, -4));
    assertThat(walk.isOverAt(3 * SECOND - 1000)).isFalse();
    assertThat(walk.isOverAt(3 * SECOND + 1000)).isTrue();
    assertThat(walk.positionAt(60 * SECOND)).isEqualTo(end);
  }

  @Test
  void usesOnlyTheWaypointsThatHaveAllThreeCoordinates() {
    var path = M2C_PathfindingResult.newBuilder().addXs(1).addXs(9).addYs(2).addZs(3).addZs(9);

    assertThat(Walk.of(path.build(), 0).points())
        .containsExactly(new Position(0, 0, 0), new Position(1, 2, 3));
  }
}
