package dev.shardway.internal.location;

import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.node.Server;
import java.util.concurrent.CompletableFuture;

/** A Location process. */
public record LocationServer(Node node) implements Server {
  public static LocationServer start(ClusterConfig config, ProcessConfig process) {
    return Node.start(
        config,
        process,
        node -> {
          ActorLoop loop = node.loops().getFirst();
          Errands.await(
              CompletableFuture.supplyAsync(() -> new Shard(loop, node.membership()), loop));
          node.serve(() -> 0);
          return new LocationServer(node);
        });
  }

  @Override
  public void close() {
    node.close();
  }
}
