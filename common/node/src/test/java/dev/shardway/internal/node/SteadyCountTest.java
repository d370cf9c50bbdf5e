package dev.shardway.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SteadyCountTest {
  @Test
  void aChangeOfOneInAHundredShowsAtOnce() {
    assertThat(shown(3, 0, 1, 100, 99, 5000, 5050, 0))
        .containsExactly(0, 1, 100, 99, 5000, 5050, 0);
  }

  @Test
  void aSmallerOneShowsOnceItHasBeenHeld() {
    assertThat(shown(2, 5000, 5001, 4990, 5003, 5004, 5004, 5004))
        .containsExactly(5000, 5000, 5000, 5003, 5003, 5003, 5004);
  }

  @Test
  void smallChangesAddUp() {
    assertThat(shown(9, 5000, 4980, 4960, 4940)).containsExactly(5000, 5000, 5000, 4940);
  }

  private static int[] shown(int readingsHeld, int... exact) {
    SteadyCount count = new SteadyCount(Arrays.stream(exact).iterator()::nextInt, readingsHeld);
    return IntStream.generate(count).limit(exact.length).toArray();
  }
}
