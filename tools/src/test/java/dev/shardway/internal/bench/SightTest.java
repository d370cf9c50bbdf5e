package dev.shardway.internal.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.swarm.Count;
import dev.shardway.internal.swarm.Meter;
import dev.shardway.internal.swarm.Sample;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SightTest {
  private static final long SECOND = 1_000_000_000;
  private static final int MOVER = 300;

  private final Meter meter = new Meter();
  private final Meter near = new Meter();
  private final Window window = new Window();
  private final Roster roster = new Roster();
  private final Sight sight = new Sight(roster, window, meter, near);

  /** Click n is due at n seconds. */
  private final Beat beat =
      new Beat(
          IntStream.range(0, Beat.SPOTS).map(i -> 100 * i).toArray(),
          new int[Beat.SPOTS],
          SECOND,
          SECOND);

  SightTest() {
    window.open(0);
    roster.put(MOVER, beat);
  }

  @Test
  void aServerThatIsFarBehindIsTimedFromEachClickAndOnlyOnce() {
    sight.entered(MOVER);
    beat.sent = 20;
    see(1, 21);
    assertThat(meter.take().millisAt(100)).isBetween(20_000.0, 20_020.0);

    IntStream.rangeClosed(2, 20).forEach(click -> see(click, 21));
    see(20, 22);
    assertThat(meter.take().latency().getTotalCount()).isEqualTo(19);
    assertThat(sight.owed(30 * SECOND)).isZero();
  }

  @Test
  void onlyANearClickIsTimedAsNearToo() {
    sight.entered(MOVER);
    beat.sent = 2;
    see(1, 5);
    sight.moved(MOVER, beat.x(2), beat.z(2), true, 5 * SECOND);

    assertThat(meter.take().latency().getTotalCount()).isEqualTo(2);
    assertThat(near.take().millisAt(100)).isBetween(3_000.0, 3_003.0);
  }

  @Test
  void everyClickIsSeenOrMissedOrOwed() {
    sight.entered(MOVER);
    for (int click = 1; click <= 1000; click++) {
      beat.sent = click;
      if (click % 10 != 0) {
        see(click, click);
      }
    }

    Sample sample = meter.take();
    assertThat(sample.latency().getTotalCount()).isEqualTo(900);
    assertThat(sample.count(Count.MISSED)).isEqualTo(99);
    assertThat(sight.owed(1001 * SECOND)).isOne();
  }

  @Test
  void nothingIsOwedFromBeforeAnEntryOrJustBeforeAnExit() {
    beat.sent = 5;
    sight.entered(MOVER);
    beat.sent = 8;
    sight.left(MOVER, 8 * SECOND + SECOND / 10);
    beat.sent = 9;
    see(9, 9);

    Sample sample = meter.take();
    assertThat(sample.count(Count.MISSED)).isEqualTo(2);
    assertThat(sample.latency().getTotalCount()).isZero();
    assertThat(sight.owed(20 * SECOND)).isZero();
  }

  @Test
  void aClickCountsByWhenItWasDue() {
    window.open(2 * SECOND);
    window.close(4 * SECOND);
    sight.entered(MOVER);
    beat.sent = 5;
    assertThat(sight.owed(9 * SECOND)).isEqualTo(2);

    IntStream.rangeClosed(1, 5).forEach(click -> see(click, 9));
    assertThat(meter.take().latency().getTotalCount()).isEqualTo(2);
  }

  private void see(int click, int atSecond) {
    sight.moved(MOVER, beat.x(click) + 1, beat.z(click), false, atSecond * SECOND);
  }
}
