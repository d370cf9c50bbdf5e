package dev.shardway.internal.map.region;

import com.google.protobuf.Message;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.map.handover.Frontier;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.proto.M2M_Offer;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.proto.PackedObstacles;
import dev.shardway.internal.proto.PackedRegion;
import dev.shardway.internal.proto.Region_News;
import dev.shardway.internal.records.Region;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A region's news to and from its neighbours, and its side of each crossing. */
public final class Border implements Frontier {
  /** A region that has been open so long takes crossings, though a neighbour is silent. */
  private static final Duration WARM_UP = Duration.ofSeconds(1);

  private static final Duration PARCEL_PATIENCE = Duration.ofSeconds(30);

  /** What a border needs of its scene. */
  public interface Host {
    void send(InstanceId neighbour, Region_News news);

    /** A neighbour's reading of the line's clock. */
    void keepUpWith(Instant reading);

    PackedObstacles obstacles();
  }

  private record Offered(PackedRegion by, long at) {}

  final Ghosts ghosts;
  final GhostFeed feed;
  private final Neighbourhood around;
  private final Space space;
  private final GameActor scene;
  private final Host host;
  private final BiConsumer<InstanceId, Region_News> post;
  private final RecentBroadcasts recent = new RecentBroadcasts();
  private final NeighboursObstacles obstacles;

  /** The hand-overs of monsters and objects that have been offered. */
  private final SequencedMap<Long, Offered> expected = new LinkedHashMap<>(0);

  /** When each of those came, for a sender that has missed the answer. */
  private final SequencedMap<Long, Long> admitted = new LinkedHashMap<>(0);

  private boolean isRunning;
  private boolean isShut;
  private long began;
  private long lastTicked;

  public Border(Neighbourhood around, Space space, GameActor scene, Host host) {
    this.around = around;
    this.space = space;
    this.scene = scene;
    this.host = host;
    post = host::send;
    ghosts = new Ghosts(space, scene);
    feed = new GhostFeed(around, space.world(), scene, recent);
    obstacles = new NeighboursObstacles(around, space);
    space.world().setOnlooker(feed);
  }

  public void begin() {
    isRunning = true;
    began = scene.now();
    ghosts.begin();
    review();
  }

  /** The region moves: the neighbours hear nothing more of this scene. */
  public void endFor(InstanceId successor) {
    flush();
    isRunning = false;
    Neighbour next = new Neighbour(around.region, 0);
    next.scene = successor.value();
    ghosts.handOnTo(next);
    obstacles.handOnTo(next);
    next.send(around.packed, scene.clock(), post);
  }

  /** While the region closes or is about to move, what came in would be lost or left behind. */
  public void shut(boolean isShut) {
    this.isShut = isShut;
    if (isShut) {
      expected.clear();
    }
  }

  /** Starts over with each neighbour whose key another scene has now, or none. */
  public void review() {
    if (!isRunning) {
      return;
    }
    for (Neighbour neighbour : around.neighbours) {
      long holder = around.holderOf(neighbour.region);
      if (holder != neighbour.scene) {
        neighbour.scene = holder;
        neighbour.startOver();
        if (holder == 0) {
          ghosts.removeAllOf(neighbour);
        } else {
          ghosts.doubtAllOf(neighbour);
        }
      }
    }
    flush();
  }

  /**
   * Sends each neighbour some news, so that a lost batch shows, and asks again for all that is
   * owed.
   */
  public void sendHeartbeat() {
    review();
    for (Neighbour neighbour : around.neighbours) {
      if (neighbour.scene != 0 && isRunning) {
        neighbour.news().setWantsAll(!neighbour.isInStep);
      }
    }
    flush();
  }

  /** Messages to or from that loop may have been lost. */
  public void interrupted(InstanceId loop) {
    around.neighbours.stream()
        .filter(each -> each.scene != 0 && new InstanceId(each.scene).loop().equals(loop))
        .forEach(Neighbour::startOver);
    space.world().needTick();
  }

  /** The ghosts may lack components that the new edition has. */
  public void reloaded() {
    around.neighbours.forEach(each -> each.isToBeAskedForAll = true);
    flush();
  }

  public void obstaclesChanged() {
    around.neighbours.forEach(each -> each.isOwedObstacles = true);
    space.world().needTick();
  }

  /** From the scene that this one is to succeed. */
  public void inherit(Region_News news) {
    ghosts.inherit(news);
    for (Region_News.Kept kept : news.getKeptList()) {
      obstacles.replace(Neighbourhood.regionOf(kept.getOwner()), kept.getObstacles(), scene.now());
    }
  }

  public void take(Region_News news) {
    Neighbour from = around.neighbourOf(news.getFrom()).orElse(null);
    if (!isRunning || from == null || news.getFrom().getSize() != around.packed.getSize()) {
      return;
    }
    if (from.scene != news.getFrom().getScene()) {
      review();
      if (from.scene != news.getFrom().getScene()) {
        return;
      }
    }
    host.keepUpWith(Instant.EPOCH.plusNanos(news.getClock()));
    boolean hasGap =
        from.isInStep && !news.getStartsOver() && news.getNumber() != from.lastHeard + 1;
    from.isInStep = news.getStartsOver() || (from.isInStep && !hasGap);
    from.lastHeard = news.getNumber();
    from.isToBeAskedForAll |= hasGap;
    if (from.isInStep) {
      ghosts.take(from, news);
      if (news.hasObstacles()) {
        obstacles.replace(from.region, news.getObstacles(), scene.now());
      }
      space.inboxes().remind();
    }
    if (news.getWantsAll()) {
      // Telling all anew would leave out the broadcasts since the last tick.
      flush();
      from.isOwedAll = true;
    }
    if (hasGap || news.getWantsAll()) {
      flush();
    }
  }

  /**
   * For a region that opens afresh: all that is known here to have outlived its last scene. Nothing
   * more is taken from that one. Ghosts count, or one that crosses could be in neither answer.
   */
  public List<Entity> survivorsOf(Region opening) {
    expected.values().removeIf(offered -> Neighbourhood.regionOf(offered.by()).equals(opening));
    return Stream.concat(
            space.world().entities().stream().filter(Entity::isOwn), ghosts.notOf(opening).stream())
        .toList();
  }

  /** The world has told its watchers all so far. */
  public void ticked() {
    lastTicked = scene.now();
    recent.ticked(lastTicked);
  }

  /** Once a tick. */
  public void beat() {
    if (isRunning) {
      if (ghosts.isAnyDoubted()) {
        ghosts.removeOverdue(isNewsAwaited());
      }
      flush();
    }
  }

  public boolean needsTick() {
    return isRunning && ghosts.isAnyDoubted();
  }

  /** When a player could last see into this region from outside. */
  public long lastWatched() {
    return ghosts.lastWatched();
  }

  public boolean isWatched() {
    return ghosts.isAnyPlayer();
  }

  /** For a unit that has crossed, or has moved with the region, and is about to get its view. */
  public List<Message> broadcastsSince(PackedCrossing crossing, Entity entity) {
    if (recent.isAnyUntold()) {
      // Its first tick would tell them, though it may have heard them next door.
      space.world().flush();
    }
    long crossedAt = scene.now() - scene.nanosSince(crossing.getClock());
    return recent.missedBy(entity, crossing.getHeardMap(), crossedAt, space.world());
  }

  @Override
  public PackedRegion region() {
    return around.packed;
  }

  @Override
  public PackedCrossing.Builder depart(Entity entity) {
    flush();
    PackedCrossing.Builder crossing = PackedCrossing.newBuilder().setClock(scene.clock());
    return entity.isPlayer()
        ? crossing.putAllHeard(recent.heard()).setViewAgeNanos(scene.now() - lastTicked)
        : crossing;
  }

  @Override
  public void leaveGhost(Entity entity) {
    feed.crossed(entity);
    ghosts.leave(entity);
  }

  /**
   * A new region refuses until it has its ghosts, or a player who came would lose sight of them.
   */
  @Override
  public void expect(M2M_Offer offer) {
    around.checkHolder(offer.getCrossesFrom());
    if (isShut) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "that region is about to move");
    }
    long now = scene.now();
    if (now - began < WARM_UP.toNanos() && isNewsAwaited()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "that region has only just opened");
    }
    while (!expected.isEmpty()
        && now - expected.firstEntry().getValue().at() > PARCEL_PATIENCE.toNanos()) {
      expected.pollFirstEntry();
    }
    if (offer.getCharactersCount() == 0) {
      expected.put(offer.getHandover(), new Offered(offer.getCrossesFrom(), now));
    }
  }

  /**
   * Not from a sender that has been replaced since, as its replacement spawns that monster anew.
   */
  @Override
  public boolean admit(long handover) {
    Offered offered = expected.remove(handover);
    if (offered == null || !isRunning || !around.isHolder(offered.by())) {
      return false;
    }
    long now = scene.now();
    admitted.put(handover, now);
    while (now - admitted.firstEntry().getValue() > PARCEL_PATIENCE.toNanos()) {
      admitted.pollFirstEntry();
    }
    return true;
  }

  @Override
  public boolean hasAdmitted(long handover) {
    return admitted.containsKey(handover);
  }

  /** The neighbours are told at once, since it may be gone again by the next tick. */
  @Override
  public void arrived(Entity entity) {
    ghosts.forget(entity);
    flush();
    space.inboxes().remind();
  }

  private boolean isNewsAwaited() {
    return around.neighbours.stream().anyMatch(each -> each.scene != 0 && !each.isInStep);
  }

  private void repeatBroadcasts(Neighbour to) {
    long now = scene.now();
    Predicate<Entity> isInSight =
        entity -> entity.isOwn() && to.isIn(around.inSightOf(entity.walk().positionAt(now)));
    to.news().addAllRepeatedBroadcasts(recent.pack(isInSight));
  }

  private void flush() {
    if (!isRunning) {
      return;
    }
    feed.writeChanges();
    long clock = scene.clock();
    for (Neighbour neighbour : around.neighbours) {
      if (neighbour.scene == 0) {
        continue;
      }
      if (neighbour.isOwedAll) {
        repeatBroadcasts(neighbour);
        feed.writeAll(neighbour);
      }
      if (neighbour.isOwedAll || neighbour.isOwedObstacles) {
        neighbour.news().setObstacles(host.obstacles());
      }
      if (neighbour.isToBeAskedForAll) {
        neighbour.news().setWantsAll(true);
      }
      neighbour.isOwedAll = false;
      neighbour.isOwedObstacles = false;
      neighbour.isToBeAskedForAll = false;
      neighbour.send(around.packed, clock, post);
    }
  }
}
