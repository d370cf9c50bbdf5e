package dev.shardway.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PaceTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4, 65})
  void aBacklogKeepsWithinTheDefaultLimitAndUsesMostOfIt(int greatestCost) {
    SplittableRandom random = new SplittableRandom(greatestCost);
    Pace pace = new Pace(0);
    long now = 0;
    long spent = 0;
    for (int i = 0; i < 1000; i++) {
      int cost = 1 + random.nextInt(greatestCost);
      now += Math.max(0, pace.nanosUntil(cost, now));
      assertThat(pace.nanosUntil(cost, now)).isNotPositive();
      pace.spend(cost, now);
      spent += cost;
      assertThat((double) spent).isLessThan(100 + 50 * (now / 1e9));
    }
    assertThat((double) spent).isGreaterThan(40 * (now / 1e9));
  }
}
