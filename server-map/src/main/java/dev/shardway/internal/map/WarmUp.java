package dev.shardway.internal.map;

import dev.shardway.game.Outcome;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.map.scene.Content;
import dev.shardway.internal.map.warmup.Practice;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.Map_WarmUp;
import dev.shardway.internal.proto.Map_WarmedUp;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has Maps {@linkplain Practice practise} before a crowd is moved. A hand-over's code runs rarely,
 * so the JVM would else interpret it while the players stand still. For any thread.
 */
final class WarmUp {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);

  /** Fewer stand still only briefly, even in cold code. */
  private static final int CROWD = 50;

  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Node node;
  private final Supplier<Content> content;
  private @Nullable CompletableFuture<?> own;

  WarmUp(Node node, Supplier<Content> content) {
    this.node = node;
    this.content = content;
  }

  /** Blocks until this Map and those that could take its players have practised, or are late. */
  void beforeMoving(int players) {
    if (players < CROWD) {
      return;
    }
    List<CompletableFuture<Outcome<Map_WarmedUp>>> answers =
        node.membership().members(Role.MAP).stream()
            .filter(map -> map.state() == Member.State.READY || isThis(map))
            .map(map -> InstanceId.service(map.incarnation(), 0))
            .map(
                loop ->
                    node.errands()
                        .ask(loop, Map_WarmUp.getDefaultInstance(), Map_WarmedUp.class, PATIENCE))
            .toList();
    for (var answer : answers) {
      if (answer.join() instanceof Outcome.Failure<?> failure) {
        node.incidents().count("a Map did not warm up for a drain", failure.message());
      }
    }
  }

  /** It succeeds once in this process's life. */
  synchronized CompletableFuture<?> practise() {
    if (own == null || own.isCompletedExceptionally()) {
      long start = System.nanoTime();
      own =
          Practice.run(node.config(), content.get(), new Incidents())
              .thenAccept(
                  players ->
                      LOG.info(
                          "Practised moving {} made-up players, in {} ms",
                          players,
                          TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start)));
    }
    return own;
  }

  private boolean isThis(Member map) {
    return map.incarnation() == node.incarnation();
  }
}
