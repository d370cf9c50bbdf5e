package dev.shardway.internal.map.space;

import com.google.protobuf.Message;
import dev.shardway.game.Component;
import dev.shardway.game.EntityId;
import dev.shardway.game.Point;
import dev.shardway.game.Viewers;
import dev.shardway.internal.entity.Components;
import dev.shardway.proto.EntityInfo;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The entities of one scene. Changes gather until a tick tells the watchers of them. */
public final class World {
  /** More than a walker goes between two ticks, in metres. */
  private static final float STRIDE = 10;

  /** Reports that stay this near one place do not move the entity, in metres. */
  private static final float STILL = 0.02f;

  private static final int MAX_SHOUTS = 256;

  private static final int MAX_LAYERS = 16;
  private static final int MAX_SIGHT = 64;
  private static final int MAX_LAYER_NAME = 64;

  private final Cells cells;
  private final InterestGrid grid;
  private final Reckoning reckoning;
  private final List<Entity> touched = new ArrayList<>();
  private final Walkers walkers = new Walkers();

  private final Int2ObjectOpenHashMap<Entity> byId = new Int2ObjectOpenHashMap<>();
  private final EntityIds ids;

  /** Told to walk to where they stand, or to where no way leads. */
  private final Set<Entity> arrivedInPlace = new LinkedHashSet<>();

  private final List<Entity> ended = new ArrayList<>();

  private Consumer<Entity> arrivals = _ -> {};
  private Consumer<Entity> starts = _ -> {};
  private ObjLongConsumer<Entity> ends = (_, _) -> {};
  private boolean hasBudgets;
  private Runnable changes = () -> {};
  private Runnable flush = () -> {};
  private Onlooker onlooker = Onlooker.NOBODY;
  private int ghostCount;

  /** A cap of 0 is no limit. */
  public World(float viewRadius, int viewCap, EntityIds ids) {
    cells = new Cells(viewRadius);
    grid = new InterestGrid(cells, viewCap);
    reckoning = new Reckoning(cells.size, this::change, this::touchIfOutOfCell);
    this.ids = ids;
  }

  /** The entity's id is filled in. */
  public Entity add(EntityInfo.Builder look, Components components, Point at, long now) {
    return add(look.setEntityId(newId(now)).build(), components, at, at, now);
  }

  /** For an entity that has an id of this world's already. */
  public Entity add(EntityInfo info, Components components, Point at, Point home, long now) {
    return add(new Entity(info, components, Walk.standing(at, now), home));
  }

  /** The info is as its table's row has it. */
  public Entity addGhost(EntityInfo info, Point at, Point home, long now) {
    Entity ghost = new Entity(info, new Components(), Walk.standing(at, now), home);
    ghost.isGhost = true;
    ghostCount++;
    return add(ghost);
  }

  private Entity add(Entity entity) {
    if (byId.containsKey(entity.id().value())) {
      // Watchers must hear that the id's last holder has gone before they hear of the next.
      flush();
    }
    byId.put(entity.id().value(), entity);
    touch(entity);
    onlooker.shifted(entity);
    return entity;
  }

  public int newId(long now) {
    int id;
    do {
      id = ids.take(now).value();
    } while (byId.containsKey(id));
    return id;
  }

  /** Another region owns it from now on. It goes on as it was going, and watchers hear nothing. */
  void makeGhost(Entity entity, Components kept) {
    unwatch(entity);
    arrivedInPlace.remove(entity);
    entity.isGhost = true;
    entity.isCrossing = false;
    entity.components = kept;
    entity.face = null;
    entity.pilot = Pilot.NOBODY;
    ghostCount++;
  }

  /** This region owns it from now on. Watchers hear only of what its ghost had missed. */
  public void makeOwn(Entity ghost, Components components) {
    Set<String> shown = new LinkedHashSet<>();
    for (Components each : List.of(ghost.components, components)) {
      each.forEachShown(Viewers.WATCHERS, (name, _) -> shown.add(name));
    }
    shown.removeIf(name -> ghost.components.peekShown(name).equals(components.peekShown(name)));
    ghost.isGhost = false;
    ghost.components = components;
    ghost.face = null;
    ghostCount--;
    shown.forEach(name -> show(ghost, name));
    onlooker.shifted(ghost);
  }

  public int ghostCount() {
    return ghostCount;
  }

  public void setOnlooker(Onlooker onlooker) {
    this.onlooker = onlooker;
  }

  /** The listener runs a tick of this world, out of turn. */
  public void onFlush(Runnable listener) {
    flush = listener;
  }

  /** Has the watchers told now of what has changed. Not within a tick. */
  public void flush() {
    flush.run();
  }

  public EntityIds ids() {
    return ids;
  }

  /** The listener hears when the next tick gets something to do. */
  public void onChange(Runnable listener) {
    changes = listener;
  }

  /** Whether a tick would do nothing. */
  public boolean isStill() {
    return touched.isEmpty() && walkers.isEmpty() && reckoning.isIdle() && !grid.isAnyViewCapped();
  }

  /** A view, which holds a removed entity until the next tick. */
  public Collection<Entity> entities() {
    return Collections.unmodifiableCollection(byId.values());
  }

  /** The entity with that id, if the other may see it, and it was in range at the last tick. */
  public Optional<Entity> findNear(Entity near, EntityId id) {
    return Optional.ofNullable(byId.get(id.value()))
        .filter(
            found ->
                found == near
                    || (!found.removed && near.maySee(found) && Cells.sees(near.cell, found.cell)));
  }

  /** Whether each is within the other's view at that time, whatever their layers. */
  public boolean areInRange(Entity one, Entity other, long time) {
    return cells.areInRange(one.walk.positionAt(time), other.walk.positionAt(time));
  }

  public Optional<Entity> find(EntityId id) {
    return Optional.ofNullable(byId.get(id.value()));
  }

  /** The nearest first. */
  public List<Entity> within(Point centre, float range, long now) {
    // The grid is as of the last tick, so it may lack, or misplace, those touched since.
    Stream<Entity> candidates =
        Stream.concat(
            cells.near(centre, range + STRIDE).filter(entity -> !entity.touched), touched.stream());
    ToDoubleFunction<Entity> distance = entity -> entity.walk.positionAt(now).distance(centre);
    return candidates
        .filter(entity -> !entity.removed && distance.applyAsDouble(entity) <= range)
        .sorted(Comparator.comparingDouble(distance))
        .toList();
  }

  /** The listener is called within a tick, and must not change the world. */
  public void onArrival(Consumer<Entity> listener) {
    arrivals = listener;
  }

  /** The listener hears when an entity that stood begins to move, and must not change the world. */
  public void onStart(Consumer<Entity> listener) {
    starts = listener;
  }

  /** The listener hears at a tick's start of each walk and slide that is over. It may move them. */
  void onEnd(ObjLongConsumer<Entity> listener) {
    ends = listener;
  }

  /** Shows it only in those layers, or to all if there are none. */
  public void showTo(Entity entity, Collection<String> layers) {
    entity.layers = checked(layers, MAX_LAYERS, "an entity may be in " + MAX_LAYERS + " layers");
    entity.hasNewLayers = true;
    touch(entity);
    onlooker.described(entity);
  }

  /** The layers that its watcher sees, besides the public one. */
  public void setSight(Entity entity, Collection<String> layers) {
    entity.sight = checked(layers, MAX_SIGHT, "a unit may see " + MAX_SIGHT + " layers");
    entity.hasNewLayers = true;
    touch(entity);
  }

  private static Set<String> checked(Collection<String> names, int most, String limit) {
    Set<String> layers = Set.copyOf(names);
    if (layers.size() > most) {
      throw new IllegalArgumentException(limit + ", not " + layers.size());
    }
    for (String name : layers) {
      if (name.isEmpty() || name.length() > MAX_LAYER_NAME) {
        throw new IllegalArgumentException(
            "a layer's name has 1 to " + MAX_LAYER_NAME + " characters, not " + name.length());
      }
    }
    return layers;
  }

  public void setImportant(Entity entity, boolean isImportant) {
    entity.isImportant = isImportant;
    onlooker.described(entity);
  }

  /** Has the entity's watchers told of a new name, look, speed or locomotion. */
  public void describe(Entity entity, EntityInfo.Builder changed) {
    EntityInfo info = changed.build();
    if (!info.equals(entity.info)) {
      entity.hasNewLook |=
          info.getLook() != entity.info.getLook() || !info.getName().equals(entity.info.getName());
      entity.hasNewInfo = true;
      entity.info = info;
      entity.level1Info = Entity.level1InfoOf(info, entity.level1Info.getSpeed());
      change(entity);
      onlooker.described(entity);
    }
  }

  /** Has those who are shown the component told of its new value. */
  public void changed(Entity entity, Component<?> component) {
    if (component.viewers() == Viewers.WATCHERS) {
      show(entity, component.name());
    }
    onlooker.changed(entity, component);
  }

  /** Has the entity's watchers told of a component's new value. */
  public void show(Entity entity, String component) {
    if (entity.changedComponents.isEmpty()) {
      entity.changedComponents = new LinkedHashSet<>();
    }
    entity.changedComponents.add(component);
    change(entity);
  }

  public void shout(Entity entity, Message message) {
    if (entity.shouts.size() >= MAX_SHOUTS && !entity.isGhost) {
      throw new IllegalStateException("an entity may broadcast " + MAX_SHOUTS + " messages a tick");
    }
    if (entity.shouts.isEmpty()) {
      entity.shouts = new ArrayList<>();
    }
    entity.shouts.add(message);
    entity.setBroadcastCount(entity.broadcastCount() + 1);
    change(entity);
    onlooker.broadcast(entity, message);
  }

  /** Its own watcher is told nothing more. */
  public void remove(Entity entity) {
    unwatch(entity);
    ghostCount -= entity.isGhost && !entity.removed ? 1 : 0;
    entity.removed = true;
    endWalkAtNextTick(entity);
    touch(entity);
    onlooker.shifted(entity);
  }

  /** Replaces the entity's watcher with one that starts from an empty view. */
  public void watch(Watcher watcher) {
    unwatch(watcher.self);
    watcher.self.watcher = watcher;
    if (watcher.kind.level() == 0) {
      reckoning.tellLevel0();
    }
    hasBudgets |= watcher.kind.budget() > 0;
    touch(watcher.self);
  }

  /** For its present watcher, if any. In bytes a second, or 0 for no limit. */
  public void setBudget(Entity entity, int budget) {
    Watcher watcher = entity.watcher;
    if (watcher != null) {
      watcher.kind = new Watcher.Kind(watcher.kind.level(), budget);
      hasBudgets |= budget > 0;
      touch(entity);
    }
  }

  public void unwatch(Entity entity) {
    Watcher watcher = entity.watcher;
    if (watcher != null) {
      grid.unwatch(watcher);
    }
    entity.watcher = null;
  }

  /** A walk of one point is a teleport. */
  public void move(Entity entity, Walk walk) {
    long now = walk.start();
    entity.heading = entity.heading(now);
    entity.isTurned &= walk.isSlide() || walk.points().size() == 1;
    noteMotion(entity, walk.points().size() > 1, walk.end(), now);
    begin(entity, walk);
    entity.steering = null;
    entity.level1Picture = null;
    entity.level2Pictures = List.of();
    entity.dueTracks = Track.ALL;
    if (entity.isUnlikeLevel1Walk()) {
      reckoning.follow(entity, true);
    }
    beginLeg(entity, walk.points().getFirst(), 1);
    walkers.setDue(entity, now);
  }

  /** Watchers are told when their picture needs it: see {@link Reckoning}. */
  public void steer(Entity entity, Point to, Steering steering, long now) {
    Steering former = entity.steering;
    Point from = entity.walk.positionAt(now);
    Point stood = former == null ? from : entity.stoodAt;
    boolean isMoving = steering.isMoving() || stood.distance(to) > STILL;
    entity.stoodAt = isMoving ? to : stood;
    entity.finalHeading = -1;
    noteMotion(entity, isMoving, steering.isMoving() ? now + Reckoning.REPORT_LASTS : now, now);
    begin(entity, Walk.reported(to, now));
    endWalkAtNextTick(entity);
    entity.steering = steering;
    if (former == null) {
      // Level 0 is still following the walk.
      beginLeg(entity, from, 1);
    }
    boolean wasIdle = reckoning.isIdle();
    reckoning.follow(entity, Reckoning.isAbrupt(former, steering));
    if (wasIdle) {
      changes.run();
    }
    // The grid can wait for the beat, as long as queries still find the entity.
    if (to.groundDistance(entity.legOrigin) > STRIDE / 2) {
      touch(entity);
    }
  }

  /** Turns an entity that stands or is steered. */
  void turn(Entity entity, int heading, long now) {
    Steering steering = entity.steering;
    if (steering == null) {
      boolean hasArrived = arrivedInPlace.contains(entity);
      move(entity, Walk.standing(entity.walk.positionAt(now), now));
      if (hasArrived) {
        arrivedInPlace.add(entity);
      }
    } else {
      entity.steering =
          new Steering(
              heading, steering.course(), steering.speed(), steering.climb(), steering.event());
      reckoning.follow(entity, true);
      changes.run();
    }
    entity.heading = heading;
    entity.isTurned = true;
    onlooker.moved(entity);
  }

  public void tick(long now, Consumer<Audience> publisher) {
    arrivedInPlace.stream().filter(entity -> !entity.removed).forEach(arrivals);
    arrivedInPlace.clear();
    walkers.visitDue(now, entity -> advance(entity, now));
    ended.forEach(entity -> ends.accept(entity, now));
    ended.clear();
    reckoning.tick(now);
    try {
      grid.tick(touched, byId.size(), now, publisher);
    } finally {
      for (Entity entity : touched) {
        if (hasBudgets && entity.changed) {
          entity.countTraffic(now);
        }
        if (entity.steering != null && entity.hasNewLeg) {
          entity.legOrigin = entity.walk.destination();
        }
        entity.touched = false;
        entity.changed = false;
        entity.hasNewLeg = false;
        entity.changedComponents = Set.of();
        entity.shouts = List.of();
        entity.dueTracks = 0;
        entity.hasNewInfo = false;
        entity.hasNewLook = false;
        entity.hasNewLayers = false;
        entity.hasShownItself = false;
        if (entity.removed && byId.remove(entity.id().value(), entity) && !entity.isGhost) {
          ids.free(entity.id(), now);
        }
      }
      touched.clear();
    }
  }

  /** Has the next tick tell of an arrival, unless a walk that is under way will. */
  void arriveInPlace(Entity entity) {
    if (!entity.isWalking() || entity.walk.points().size() == 1) {
      arrivedInPlace.add(entity);
      touch(entity);
    }
  }

  /** Asks for a tick, for work that is not the world's own. */
  public void needTick() {
    changes.run();
  }

  boolean isWatched(Entity entity) {
    return !entity.removed
        && (grid.isWatched(entity) || (ghostCount > 0 && isNearPlayersGhost(entity)));
  }

  /** That player watches from another region. */
  private boolean isNearPlayersGhost(Entity entity) {
    return cells.around(entity.cell).stream()
        .flatMap(cell -> Stream.concat(cell.entities.stream(), cell.hidden.stream()))
        .anyMatch(other -> other.isGhost && other.isPlayer());
  }

  int cellCount() {
    return cells.count();
  }

  /** Returns whether the entity still walks. */
  private boolean advance(Entity entity, long now) {
    if (entity.removed) {
      return false;
    }
    if (entity.isCrossing && entity.walk.isOver(now)) {
      return true;
    }
    Walk walk = entity.walk;
    Point position = walk.positionAt(now);
    int last = walk.points().size() - 1;
    int next = Math.min(walk.next(now), last);
    if (next >= entity.legStart + Entity.LEG) {
      beginLeg(entity, walk.isOver(now) ? walk.points().get(last - 1) : position, next);
    }
    if (!cells.isInItsCell(entity, position)) {
      touch(entity);
      onlooker.shifted(entity);
    }
    if (!walk.isOver(now)) {
      walkers.setDue(
          entity, walk.timeAlongLeg(cells.shareInCell(position, walk.points().get(next)), now));
      return true;
    }
    if (last > 0 && !entity.isGhost) {
      ended.add(entity);
      if (!walk.isSlide()) {
        arrivals.accept(entity);
      }
    }
    return false;
  }

  private void begin(Entity entity, Walk walk) {
    arrivedInPlace.remove(entity);
    walk.succeed(entity.walk);
    entity.walk = walk;
    entity.heldTarget = null;
    onlooker.moved(entity);
  }

  private void endWalkAtNextTick(Entity entity) {
    if (entity.isWalking()) {
      walkers.setDue(entity, entity.walk.start());
    }
  }

  private void noteMotion(Entity entity, boolean isMoving, long until, long now) {
    if (isMoving && now - entity.movingUntil >= 0) {
      starts.accept(entity);
    }
    entity.movingUntil = until;
  }

  private void beginLeg(Entity entity, Point origin, int next) {
    entity.legOrigin = origin;
    entity.legStart = next;
    entity.hasNewLeg = true;
    entity.dueTracks |= Track.LEVEL_0.bit();
    change(entity);
  }

  private void change(Entity entity) {
    entity.changed = true;
    touch(entity);
  }

  private void touchIfOutOfCell(Entity entity) {
    if (!cells.isInItsCell(entity, entity.walk.destination())) {
      touch(entity);
    }
  }

  private void touch(Entity entity) {
    if (!entity.touched) {
      entity.touched = true;
      touched.add(entity);
      if (touched.size() == 1) {
        changes.run();
      }
    }
  }
}
