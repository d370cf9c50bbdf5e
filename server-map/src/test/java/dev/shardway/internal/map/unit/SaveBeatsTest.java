package dev.shardway.internal.map.unit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.UnitId;
import java.time.Duration;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SaveBeatsTest {
  private static final Duration INTERVAL = ofSeconds(5);

  private final SaveBeats beats = new SaveBeats(INTERVAL);
  private final Random random = new Random(1);

  @Test
  void noSaveIsMoreThanAnIntervalAwayAndTheFirstIsNearlyOne() {
    for (int i = 0; i < 1000; i++) {
      long now = random.nextLong() / 2;
      UnitId character = new UnitId(random.nextLong(1, Long.MAX_VALUE));

      assertThat(beats.untilLastBeat(now)).isBetween(ofMillis(4500), INTERVAL);
      assertThat(beats.untilOwnBeat(character, now)).isBetween(ofNanos(1), INTERVAL);
    }
  }

  @Test
  void neighbouringIdsShareABeatWheneverTheyCame() {
    assertThat(LongStream.range(64, 128).map(this::beatOf).distinct()).hasSize(1);
    assertThat(LongStream.range(1, 1000).map(this::beatOf).distinct()).hasSize(10);
  }

  private long beatOf(long character) {
    long now = random.nextLong() / 2;
    long due = now + beats.untilOwnBeat(new UnitId(character), now).toNanos();
    return Math.floorMod(due, INTERVAL.toNanos());
  }
}
