package dev.shardway.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenBucketTest {
  private static final long SECOND = 1_000_000_000;

  @ParameterizedTest
  @ValueSource(longs = {0, -5, Long.MAX_VALUE - SECOND})
  void allowsTheBurstThenTheRateAndSavesNoMoreThanTheBurst(long start) {
    TokenBucket bucket = new TokenBucket(50, 100, start);

    assertThat(drain(bucket, start)).isEqualTo(100);
    assertThat(drain(bucket, start + SECOND / 50 - 1)).isZero();
    assertThat(drain(bucket, start + SECOND)).isEqualTo(50);
    assertThat(drain(bucket, start + 3600 * SECOND)).isEqualTo(100);
  }

  @Test
  void aRateOfZeroAllowsEverything() {
    assertThat(drain(new TokenBucket(0, 0, 0), 0)).isEqualTo(1000);
  }

  @Test
  void withoutABurstTheRateIsStillAllowed() {
    TokenBucket bucket = new TokenBucket(1, 0, 0);

    assertThat(drain(bucket, 0)).isOne();
    assertThat(drain(bucket, SECOND)).isOne();
  }

  private static long drain(TokenBucket bucket, long now) {
    return IntStream.range(0, 1000).filter(_ -> bucket.tryTake(now)).count();
  }
}
