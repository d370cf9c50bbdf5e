package dev.shardway.internal.node;

import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Outcome;
import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.MapConfig;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.proto.Map_OpenScene;
import dev.shardway.internal.proto.Map_OpenedScene;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/** Finds a map's scene, which the least-loaded Map opens if nobody hosts it yet. */
public final class Scenes {
  private static final Duration OPEN_TIMEOUT = Duration.ofSeconds(3);

  /** A scene weighs as much as this many players, so that empty ones are spread too. */
  private static final int SCENE_WEIGHT = 10;

  private final Node node;
  private final Balancer maps;

  public Scenes(Node node) {
    this.node = node;
    maps = new Balancer(node, Role.MAP, this::load);
  }

  public static String claimKey(String map) {
    return "scene/" + map;
  }

  /** The map where a character saved in the given one belongs: the first, if that one is gone. */
  public String mapFor(String saved) {
    List<MapConfig> all = node.config().maps();
    return all.stream().anyMatch(map -> map.name().equals(saved)) ? saved : all.getFirst().name();
  }

  /** Blocks, so it is for an errand. */
  public InstanceId find(String map) {
    OptionalLong holder = node.claims().holder(claimKey(map));
    if (holder.isPresent()) {
      return new InstanceId(holder.getAsLong());
    }
    Map_OpenScene request = Map_OpenScene.newBuilder().setMap(map).build();
    for (Set<Integer> tried = new HashSet<>(); ; ) {
      InstanceId host =
          maps.pick(tried)
              .orElseThrow(() -> new Refusal(ErrorCode.UNAVAILABLE, "no Map can host " + map));
      if (node.errands().call(host, request, Map_OpenedScene.class, OPEN_TIMEOUT)
          instanceof Outcome.Replied<Map_OpenedScene>(Map_OpenedScene opened)) {
        return new InstanceId(opened.getScene());
      }
      tried.add(host.incarnation());
    }
  }

  private int load(Member map) {
    long scenes =
        node.claims().holders().values().stream()
            .filter(scene -> new InstanceId(scene).incarnation() == map.incarnation())
            .count();
    return map.players() + SCENE_WEIGHT * (int) scenes;
  }
}
