package dev.shardway.internal.map.space;

import com.google.protobuf.Message;
import dev.shardway.game.EntityId;
import dev.shardway.game.Point;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.proto.EntitySighting;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.EntityKind;
import dev.shardway.proto.Locomotion;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A player, monster, NPC, teleporter or object in a {@link World}. */
public final class Entity {
  /** Level 0 clients get a path this many waypoints at a time. */
  public static final int LEG = 3;

  EntityInfo info;

  /** With the speed of its table's row, since level 1 cannot be told of another. */
  EntityInfo level1Info;

  Components components;
  private final Point home;
  @Nullable Object face;
  Walk walk;
  @Nullable Steering steering;
  Pilot pilot = Pilot.NOBODY;

  /** In degrees, unless its walk or its steering says otherwise. */
  int heading;

  /** Whether the game has turned it since it last walked. */
  boolean isTurned;

  /** Where it is to face at the end of its walk, or -1. */
  int finalHeading = -1;

  /** Where it walks once it is no longer rooted or sliding. */
  @Nullable Point heldTarget;

  long movingUntil;

  /** Where its reports last had it moving. */
  Point stoodAt;

  /** The navmesh that was last under it, while it flies or swims. */
  Point foothold;

  /** It is public if there are none. */
  Set<String> layers = Set.of();

  /** The layers that its watcher sees. */
  Set<String> sight = Set.of();

  boolean isImportant;

  /** Whether another region owns it. */
  boolean isGhost;

  /** In a region, it rises with each new owner. 0 until the neighbours have been told of it. */
  private long epoch;

  private int broadcastCount;

  /** The end of its walk waits meanwhile, so that its next region tells the game of that. */
  boolean isCrossing;

  // Reckoning's.
  boolean isReckoned;
  @Nullable Picture level1Picture;

  /** Those since the last of the rough track. The last is the present one. */
  List<Picture> level2Pictures = List.of();

  /** The index of the coarse track's last. */
  int coarsePicture;

  private @Nullable Traffic traffic;

  /** Where and towards which point of the walk the current leg began. */
  Point legOrigin;

  int legStart = 1;

  // The grid's, as of the last tick.
  @Nullable Cell cell;
  int indexInCell;

  /** Whether its cell lists it among the hidden. */
  boolean wasHidden;

  /** While it is hidden, the watchers who are shown it. */
  Set<Watcher> witnesses = Set.of();

  @Nullable Watcher watcher;

  // Since the last tick.
  boolean touched;

  /** Whether watchers have anything to be told of it. */
  boolean changed;

  boolean hasNewLeg;
  Set<String> changedComponents = Set.of();
  List<Message> shouts = List.of();
  boolean hasNewInfo;
  boolean hasNewLook;
  boolean hasNewLayers;
  boolean hasShownItself;

  /** The bits of the tracks that get a move. */
  int dueTracks;

  /** Or -1, once a tick has found its walk over. */
  int indexInWalkers = -1;

  boolean removed;

  Entity(EntityInfo info, Components components, Walk walk, Point home) {
    this.info = info;
    level1Info = level1InfoOf(info, info.getSpeed());
    movingUntil = walk.start();
    this.components = components;
    this.walk = walk;
    this.home = home;
    legOrigin = walk.destination();
    stoodAt = legOrigin;
    foothold = legOrigin;
  }

  public EntityId id() {
    return new EntityId(info.getEntityId());
  }

  /** What watchers are told of it. */
  public EntityInfo info() {
    return info;
  }

  public EntityInfo level1Info() {
    return level1Info;
  }

  static EntityInfo level1InfoOf(EntityInfo info, int speed) {
    boolean isPlain = !info.getIsObject() && info.getLocomotion() == Locomotion.ON_FOOT;
    return isPlain && info.getSpeed() == speed
        ? info
        : info.toBuilder().setSpeed(speed).clearIsObject().clearLocomotion().clearCeiling().build();
  }

  /** Whether it has a speed, or is only rooted. */
  boolean canWalk() {
    return info.getSpeed() > 0 || level1Info.getSpeed() > 0;
  }

  public boolean isOnFoot() {
    return info.getLocomotion() == Locomotion.ON_FOOT;
  }

  public Set<String> layers() {
    return layers;
  }

  public Set<String> sight() {
    return sight;
  }

  public boolean isImportant() {
    return isImportant;
  }

  public boolean isGhost() {
    return isGhost;
  }

  /** Whether it is in this world, and this scene owns it. */
  public boolean isOwn() {
    return !isGhost && !removed;
  }

  public long epoch() {
    return epoch;
  }

  public void setEpoch(long epoch) {
    this.epoch = epoch;
  }

  /** How many messages it has broadcast in its life. */
  public int broadcastCount() {
    return broadcastCount;
  }

  public void setBroadcastCount(int count) {
    broadcastCount = count;
  }

  public boolean isCrossing() {
    return isCrossing;
  }

  public void setCrossing(boolean isCrossing) {
    this.isCrossing = isCrossing;
  }

  boolean isHidden() {
    return !layers.isEmpty();
  }

  /** By their layers, at any distance. */
  public boolean maySee(Entity other) {
    return other == this || !other.isHidden() || !Collections.disjoint(sight, other.layers);
  }

  public void setPilot(Pilot pilot) {
    this.pilot = pilot;
  }

  /** In degrees from +Z towards +X. */
  public int heading(long now) {
    return steering != null
        ? steering.heading()
        : walk.isSlide() ? heading : walk.heading(now, heading);
  }

  /** For one that has come from another scene. */
  public void restore(int heading, boolean isTurned, int finalHeading, Point foothold) {
    this.finalHeading = finalHeading;
    this.foothold = foothold;
    this.heading = heading;
    this.isTurned = isTurned;
  }

  /** Where it is to face at the end of its walk, or -1. */
  public int finalHeading() {
    return finalHeading;
  }

  public boolean isTurned() {
    return isTurned;
  }

  public boolean isSliding(long now) {
    return walk.isSlide() && !walk.isOver(now);
  }

  /** What a watcher at that level is shown in place of the walk, if anything. */
  public @Nullable Picture picture(int level) {
    return level == 1 ? level1Picture : level2Pictures.isEmpty() ? null : level2Pictures.getLast();
  }

  boolean isUnlikeLevel1Walk() {
    return walk.points().size() > 1 && (walk.isSlide() || info.getSpeed() != level1Info.getSpeed());
  }

  /** Whether its speed, locomotion, name or look has changed in this tick. */
  public boolean hasNewInfo() {
    return hasNewInfo;
  }

  /** Whether its name or look has. */
  public boolean hasNewLook() {
    return hasNewLook;
  }

  /** Whether that could be this entity, and not another under its id. */
  public boolean isSameBeing(EntityInfo other) {
    return info.getKind() == other.getKind() && info.getCharacterId() == other.getCharacterId();
  }

  public boolean isPlayer() {
    return info.getKind() == EntityKind.PLAYER;
  }

  /** In metres a second. */
  public float speed() {
    return Moves.metres(info.getSpeed());
  }

  /** Another object once it has crossed a border. */
  public Components components() {
    return components;
  }

  /** Where it appeared. */
  public Point home() {
    return home;
  }

  /** What stands for it in a game's code, once that has asked. */
  public @Nullable Object face() {
    return face;
  }

  public void setFace(Object face) {
    this.face = face;
  }

  public boolean hasNewLeg() {
    return hasNewLeg;
  }

  /** The names of those that are shown to watchers and have changed in this tick. */
  public Set<String> changedComponents() {
    return changedComponents;
  }

  /** What its watchers are to be sent in this tick. */
  public List<Message> shouts() {
    return shouts;
  }

  public boolean isRemoved() {
    return removed;
  }

  boolean isWalking() {
    return indexInWalkers >= 0;
  }

  /** Whether its walk has ended, and no tick has told of that yet. */
  public boolean isArriving(long now) {
    return isWalking() && !walk.isSlide() && walk.points().size() > 1 && walk.isOver(now);
  }

  public Walk walk() {
    return walk;
  }

  /** Null unless its client moved it last. */
  public @Nullable Steering steering() {
    return steering;
  }

  /** Whether that track gets a move in this tick. */
  public boolean isDue(Track track) {
    return (dueTracks & track.bit()) != 0;
  }

  public Point legOrigin() {
    return legOrigin;
  }

  /** The waypoints of the current leg. */
  public List<Point> leg() {
    return legFrom(legStart);
  }

  /** Those of them that are still ahead. */
  public List<Point> restOfLeg(long now) {
    return legFrom(Math.max(legStart, walk.next(now)));
  }

  /** What an operator is shown of it. */
  public EntitySighting sighting(long now) {
    Point at = walk.positionAt(now);
    return EntitySighting.newBuilder()
        .setId(info.getEntityId())
        .setKind(info.getKind().name().toLowerCase(Locale.ROOT))
        .setName(info.getName())
        .setCharacter(info.getCharacterId())
        .setX(at.x())
        .setY(at.y())
        .setZ(at.z())
        .build();
  }

  /** Counts its news of this tick. */
  void countTraffic(long now) {
    int bytes = 0;
    for (Message shout : shouts) {
      bytes += Traffic.ENVELOPE + shout.getSerializedSize();
    }
    for (String name : changedComponents) {
      bytes += Traffic.ENVELOPE + name.length();
      bytes += components.peekShown(name).map(Message::getSerializedSize).orElse(0);
    }
    traffic = traffic == null ? new Traffic(now) : traffic;
    traffic.add(
        dueTracks,
        walk.points().size() - 1,
        Traffic.extraBytesOf(info.getEntityId(), walk.destination()),
        bytes,
        now);
  }

  /** The bytes a second that it costs a watcher. Level 0 is shown players only. */
  float traffic(Track track, long now) {
    if (track == Track.LEVEL_0 && !isPlayer()) {
      return 0;
    }
    return traffic == null ? Traffic.LEAST : traffic.on(track, now);
  }

  private List<Point> legFrom(int first) {
    int end = Math.min(legStart + LEG, walk.points().size());
    return walk.points().subList(Math.min(first, end), end);
  }
}
