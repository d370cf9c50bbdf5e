package dev.shardway.internal.map.region;

import com.google.protobuf.Message;
import dev.shardway.game.EntityId;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.proto.PackedGhost;
import dev.shardway.internal.proto.Region_News;
import dev.shardway.internal.records.Region;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The entities that a region sees and others own. Each follows the neighbour that has told of it
 * under the highest epoch, so the order of news from two neighbours does not matter.
 */
final class Ghosts {
  /** How long one stays that no neighbour vouches for, such as while it crosses a border. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final Duration SLOW_NEIGHBOUR = Duration.ofSeconds(10);

  /** How long one stays after its owner starts over, since that news may come in parts. */
  private static final Duration RETELLING = Duration.ofMillis(250);

  /** The numbers of broadcasts that are above {@code after}, and up to {@code last}. */
  private record Skipped(int after, int last) {}

  private final Space space;
  private final World world;
  private final GameActor scene;
  private final Map<Entity, Neighbour> owners = new HashMap<>();

  /** Until when each of those stays that nobody vouches for. */
  private final Map<Entity, Long> doubted = new LinkedHashMap<>();

  /** The broadcasts of a former owner that the next one's news has overtaken. */
  private final Map<Entity, Skipped> skipped = new HashMap<>(0);

  private final Set<Entity> players = new HashSet<>();
  private BiConsumer<Entity, List<Message>> removals = (_, _) -> {};
  private long lastPlayerLeft;

  Ghosts(Space space, GameActor scene) {
    this.space = space;
    this.scene = scene;
    world = space.world();
    lastPlayerLeft = scene.now();
  }

  /** The listener hears of each that has gone, and gets what waited in its inbox. */
  void onRemoval(BiConsumer<Entity, List<Message>> listener) {
    removals = listener;
  }

  /** When a player could last see into this region from outside. */
  long lastWatched() {
    return players.isEmpty() ? lastPlayerLeft : scene.now();
  }

  boolean isAnyPlayer() {
    return !players.isEmpty();
  }

  boolean isAnyDoubted() {
    return !doubted.isEmpty();
  }

  /** Empty while that is in doubt. */
  Optional<Neighbour> ownerOf(Entity ghost) {
    return doubted.containsKey(ghost) ? Optional.empty() : Optional.ofNullable(owners.get(ghost));
  }

  void take(Neighbour from, Region_News news) {
    long then = scene.now() - scene.nanosSince(news.getClock());
    if (news.getStartsOver()) {
      of(from).forEach(ghost -> doubt(ghost, RETELLING));
    }
    news.getRepeatedBroadcastsList().forEach(this::takeIfMissed);
    for (int id : news.getCrossedList()) {
      find(id, from).ifPresent(this::crossed);
    }
    for (PackedGhost packed : news.getGhostsList()) {
      if (packed.getEpoch() == 0) {
        find(packed.getId(), from)
            .ifPresentOrElse(
                ghost -> GhostForm.update(ghost, packed, world, scene, then),
                () -> takeSkipped(packed));
      } else {
        takeWhole(packed, then)
            .ifPresent(
                ghost -> {
                  owners.put(ghost, from);
                  doubted.remove(ghost);
                });
      }
    }
    for (int id : news.getLeftList()) {
      find(id, from).ifPresent(this::remove);
    }
  }

  /** From the scene that this one succeeds. They are doubted once it {@linkplain #begin begins}. */
  void inherit(Region_News news) {
    long then = scene.now() - scene.nanosSince(news.getClock());
    for (PackedGhost packed : news.getGhostsList()) {
      takeWhole(packed, then)
          .ifPresent(
              ghost ->
                  space
                      .inboxes()
                      .addCarried(ghost, Packing.unpackAll(packed.getToldList(), scene)));
    }
  }

  void begin() {
    all().forEach(this::crossed);
  }

  /** For the scene that succeeds this one. */
  void handOnTo(Neighbour successor) {
    for (Entity ghost : all()) {
      PackedGhost.Builder packed = GhostForm.whole(ghost, scene.now());
      space.inboxes().take(ghost).forEach(message -> packed.addTold(Packing.pack(message)));
      successor.add(packed.build());
    }
  }

  /** One of this region's own has gone over the border. */
  void leave(Entity entity) {
    space.makeGhost(entity, entity.components().copyOf(GhostForm::has));
    noteIfPlayer(entity);
    crossed(entity);
  }

  /** It is this region's own now, or has gone. */
  void forget(Entity entity) {
    owners.remove(entity);
    doubted.remove(entity);
    skipped.remove(entity);
    if (players.remove(entity)) {
      lastPlayerLeft = scene.now();
    }
  }

  /** Another scene has the neighbour's key, and may tell of them again. */
  void doubtAllOf(Neighbour neighbour) {
    of(neighbour).forEach(ghost -> doubt(ghost, PATIENCE));
  }

  void removeAllOf(Neighbour neighbour) {
    of(neighbour).forEach(this::remove);
  }

  /** {@code isNewsAwaited}: a neighbour is still to tell all, as after its move or this one's. */
  void removeOverdue(boolean isNewsAwaited) {
    long now = scene.now() - (isNewsAwaited ? SLOW_NEIGHBOUR.toNanos() : 0);
    doubted.entrySet().stream()
        .filter(each -> now - each.getValue() >= 0)
        .map(Map.Entry::getKey)
        .toList()
        .forEach(this::remove);
  }

  /** Empty if the news is older than what is known. */
  private Optional<Entity> takeWhole(PackedGhost packed, long then) {
    Entity known = world.find(new EntityId(packed.getId())).orElse(null);
    if (known != null && (known.isOwn() || known.epoch() > packed.getEpoch())) {
      return Optional.empty();
    }
    if (known != null && !known.isRemoved() && !known.isSameBeing(packed.getTraits().getInfo())) {
      remove(known);
    }
    Entity ghost = known == null || known.isRemoved() ? GhostForm.add(packed, world, then) : known;
    int before = packed.getBroadcastCount() - packed.getBroadcastsCount();
    if (ghost == known && before > ghost.broadcastCount()) {
      skipped.put(ghost, new Skipped(ghost.broadcastCount(), before));
    }
    noteIfPlayer(ghost);
    GhostForm.update(ghost, packed, world, scene, then);
    return Optional.of(ghost);
  }

  /** One that is no ghost yet had no watchers here, and other layers have other watchers. */
  private void takeIfMissed(Region_News.Broadcast repeated) {
    Entity ghost = world.find(new EntityId(repeated.getId())).orElse(null);
    if (ghost != null
        && ghost.isGhost()
        && !ghost.isRemoved()
        && repeated.getNumber() > ghost.broadcastCount()
        && ghost.layers().equals(Set.copyOf(repeated.getLayersList()))) {
      ghost.setBroadcastCount(repeated.getNumber() - 1);
      Packing.unpack(repeated.getMessage(), scene).ifPresent(each -> world.shout(ghost, each));
    }
  }

  private void takeSkipped(PackedGhost late) {
    Entity ghost = world.find(new EntityId(late.getId())).orElse(null);
    Skipped gap = ghost == null ? null : skipped.get(ghost);
    if (ghost != null
        && gap != null
        && late.getBroadcastCount() <= gap.last()
        && late.getBroadcastCount() - late.getBroadcastsCount() >= gap.after()) {
      int count = ghost.broadcastCount();
      GhostForm.broadcast(ghost, late, world, scene);
      ghost.setBroadcastCount(count);
    }
  }

  private void noteIfPlayer(Entity ghost) {
    if (ghost.isPlayer()) {
      players.add(ghost);
    }
  }

  private void crossed(Entity ghost) {
    owners.remove(ghost);
    doubt(ghost, PATIENCE);
  }

  private void doubt(Entity ghost, Duration patience) {
    doubted.put(ghost, scene.now() + patience.toNanos());
    world.needTick();
  }

  private void remove(Entity ghost) {
    forget(ghost);
    if (ghost.isGhost()) {
      List<Message> told = space.inboxes().take(ghost);
      space.remove(ghost);
      removals.accept(ghost, told);
    }
  }

  private Optional<Entity> find(int id, Neighbour owner) {
    return world
        .find(new EntityId(id))
        .filter(ghost -> ghost.isGhost() && owners.get(ghost) == owner);
  }

  /** All ghosts but that region's, also those that are between two regions. */
  List<Entity> notOf(Region region) {
    return all().stream()
        .filter(
            ghost ->
                Optional.ofNullable(owners.get(ghost))
                    .filter(owner -> owner.region.equals(region))
                    .isEmpty())
        .toList();
  }

  private List<Entity> of(Neighbour owner) {
    return all().stream().filter(ghost -> owners.get(ghost) == owner).toList();
  }

  private List<Entity> all() {
    return world.entities().stream().filter(each -> each.isGhost() && !each.isRemoved()).toList();
  }
}
