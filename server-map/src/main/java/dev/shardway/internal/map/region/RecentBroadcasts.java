package dev.shardway.internal.map.region;

import com.google.protobuf.Message;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.proto.Region_News;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What entities have lately broadcast. Two regions tell of a broadcast at different ticks, so a
 * player who crosses between them would miss it, or get it twice. And while a region moves, its
 * neighbours' news does not reach it.
 */
final class RecentBroadcasts {
  private static final long MEMORY_NANOS = 5_000_000_000L;

  /** What was broadcast longer before a crossing has reached the region that the player left. */
  private static final long LAG_NANOS = 500_000_000;

  private static final int MAX_KEPT = 16_384;
  private static final int MAX_REPEATED_BYTES = 1 << 20;

  /** {@code number} counts its entity's broadcasts. */
  private record Broadcast(
      long at, Entity entity, int number, Set<String> layers, Message message) {
    /** Watchers get it by the layers that its entity has at the tick. */
    Broadcast inPresentLayers() {
      return new Broadcast(at, entity, number, entity.layers(), message);
    }

    Region_News.Broadcast pack() {
      return Region_News.Broadcast.newBuilder()
          .setId(entity.id().value())
          .setNumber(number)
          .addAllLayers(layers)
          .setMessage(Packing.pack(message))
          .build();
    }
  }

  private final ArrayDeque<Broadcast> told = new ArrayDeque<>(0);
  private final List<Broadcast> untold = new ArrayList<>(0);

  void add(Entity entity, Message message, long now) {
    untold.add(new Broadcast(now, entity, entity.broadcastCount(), Set.of(), message));
  }

  boolean isAnyUntold() {
    return !untold.isEmpty();
  }

  /** The region's watchers have been told all so far. */
  void ticked(long now) {
    untold.forEach(each -> told.add(each.inPresentLayers()));
    untold.clear();
    while (told.size() > MAX_KEPT
        || (!told.isEmpty() && now - told.element().at() > MEMORY_NANOS)) {
      told.remove();
    }
  }

  /** By entity id, the number of the last broadcast that watchers have been told. */
  Map<Integer, Integer> heard() {
    Map<Integer, Integer> heard = new HashMap<>();
    told.forEach(each -> heard.put(each.entity().id().value(), each.number()));
    return heard;
  }

  /** The latest of some entities, the oldest first. Those made in other layers are left out. */
  List<Region_News.Broadcast> pack(Predicate<Entity> isWanted) {
    List<Broadcast> wanted =
        Stream.concat(told.stream(), untold.stream().map(Broadcast::inPresentLayers))
            .filter(each -> isWanted.test(each.entity()))
            .filter(each -> each.layers().equals(each.entity().layers()))
            .toList();
    List<Region_News.Broadcast> packed = new ArrayList<>();
    int bytes = 0;
    for (int i = wanted.size() - 1; i >= 0 && bytes < MAX_REPEATED_BYTES; i--) {
      packed.add(wanted.get(i).pack());
      bytes += packed.getLast().getSerializedSize();
    }
    return packed.reversed();
  }

  /** Those told here, of entities in the watcher's view, that its last region had not told. */
  List<Message> missedBy(Entity watcher, Map<Integer, Integer> heard, long crossedAt, World world) {
    return told.stream()
        .filter(each -> crossedAt - each.at() < LAG_NANOS)
        .filter(each -> each.number() > heard.getOrDefault(each.entity().id().value(), 0))
        .filter(
            each ->
                each.entity() == watcher
                    || each.layers().isEmpty()
                    || !Collections.disjoint(each.layers(), watcher.sight()))
        .filter(each -> world.areInRange(watcher, each.entity(), crossedAt))
        .map(Broadcast::message)
        .toList();
  }
}
