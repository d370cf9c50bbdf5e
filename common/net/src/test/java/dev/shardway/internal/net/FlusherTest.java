package dev.shardway.internal.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlusherTest {
  private final ArrayDeque<Runnable> loop = new ArrayDeque<>();
  private final Flusher flusher = new Flusher(loop::add);
  private final List<String> flushed = new ArrayList<>();

  @Test
  void oneLaterTaskFlushesAllInOrder() {
    flusher.flushSoon(() -> flusher.flushSoon(() -> flushed.add("added meanwhile")));
    flusher.flushSoon(() -> flushed.add("second"));
    assertThat(flushed).isEmpty();

    loop.remove().run();

    assertThat(flushed).containsExactly("second", "added meanwhile");
    assertThat(loop).isEmpty();
  }

  @Test
  void aTargetThatThrowsDoesNotStrandTheRest() {
    flusher.flushSoon(
        () -> {
          throw new IllegalStateException();
        });
    flusher.flushSoon(() -> flushed.add("second"));

    assertThatIllegalStateException().isThrownBy(loop.remove()::run);
    loop.forEach(Runnable::run);

    assertThat(flushed).containsExactly("second");
  }
}
