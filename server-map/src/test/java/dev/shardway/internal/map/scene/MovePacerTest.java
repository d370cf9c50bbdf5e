package dev.shardway.internal.map.scene;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MovePacerTest {
  @Test
  void aCrowdsMoveBeginsOnlyAfterTheLastHasEndedEvenIfAnEmptySceneHasGoneFirst() {
    MovePacer pacer = new MovePacer();
    List<String> events = new CopyOnWriteArrayList<>();
    CompletableFuture<Boolean> last = new CompletableFuture<>();

    pacer.add(0, () -> CompletableFuture.completedFuture(true));
    pacer.add(
        20,
        () ->
            CompletableFuture.supplyAsync(
                () -> events.add("the first has ended"),
                CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)));
    pacer.add(
        20,
        () -> {
          last.complete(events.add("the second begins"));
          return last;
        });

    last.join();
    assertThat(events).containsExactly("the first has ended", "the second begins");
  }
}
