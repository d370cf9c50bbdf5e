package dev.shardway.testkit;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.harness.TestCluster;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class AdvanceTest {
  @Test
  void theClockWaitsForTasksThatAreQueuedOnTheLoop() {
    try (TestCluster cluster = new TestCluster(List.of(new Scripts()), "", 1, false)) {
      var loop = cluster.map().node().loops().getFirst();
      TestPlayer ann = new TestPlayer(cluster, "Ann", 1);
      List<String> order = new CopyOnWriteArrayList<>();

      ann.run(
          unit -> {
            unit.after(ofSeconds(1), () -> loop.execute(() -> order.add("queued at 1 s")));
            unit.after(ofSeconds(2), () -> order.add("due at 2 s"));
          });
      cluster.advance(ofSeconds(3));

      assertThat(order).containsExactly("queued at 1 s", "due at 2 s");
    }
  }
}
