package dev.shardway.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class NoticesTest extends ZooKeeperFixture {
  record Word(String text) {}

  @Test
  void aHeldNoticeEndsWithItsProcessAndAKeptOneWhenAnyoneRemovesIt() {
    Coordination author = connect(address, LONG, Duration.ZERO);
    Notices own = author.membership().notices();
    CompletableFuture<Void> overtaken = own.hold("a/b", new Word("first"));
    own.hold("a/b", new Word("held"));
    CompletableFuture<Void> kept = own.keep("plan", new Word("kept"));
    assertThat(author.membership().isConnected()).isFalse();
    startZooKeeper("state");
    CompletableFuture.allOf(overtaken, kept).join();

    Notices seen = join(1, address, LONG, Duration.ZERO).membership().notices();
    assertThat(seen.read("a/b", Word.class)).contains(new Word("held"));
    author.close();
    await().until(() -> seen.read("a/b", Word.class).isEmpty());
    assertThat(seen.read("plan", Word.class)).contains(new Word("kept"));

    seen.keep("plan", new Word("changed")).join();
    assertThat(seen.read("plan", Word.class)).contains(new Word("changed"));
    seen.remove("plan").join();
    assertThat(seen.read("plan", Word.class)).isEmpty();
  }

  @Test
  void aChangeThatZooKeeperNeverTookFailsAtTheClose() {
    Coordination author = connect(address, LONG, Duration.ZERO);
    Notices own = author.membership().notices();
    CompletableFuture<Void> overtaken = own.keep("plan", new Word("first"));
    CompletableFuture<Void> waiting = own.keep("plan", new Word("second"));

    author.close();

    assertThat(List.of(overtaken, waiting, own.remove("late")))
        .allMatch(CompletableFuture::isCompletedExceptionally);
  }
}
