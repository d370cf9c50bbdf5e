package dev.shardway.internal.map.handover;

import static dev.shardway.internal.map.handover.Points.floatsOf;
import static dev.shardway.internal.map.handover.Points.pointsOf;

import com.google.protobuf.ByteString;
import dev.shardway.game.EntityId;
import dev.shardway.game.Point;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Flight;
import dev.shardway.internal.map.space.Reminders;
import dev.shardway.internal.map.space.Rerouting;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.Steering;
import dev.shardway.internal.map.space.Walk;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.proto.PackedComponents;
import dev.shardway.internal.proto.PackedEntity;
import dev.shardway.internal.proto.PackedLease;
import dev.shardway.internal.proto.PackedMotion;
import dev.shardway.internal.proto.PackedTraits;
import dev.shardway.internal.proto.ScheduledMessage;
import dev.shardway.internal.records.BsonBytes;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Document;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.Locomotion;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.bson.BsonDocument;

/** All that is data about one entity, on its way to another scene. */
public record Parcel(PackedEntity packed) {
  /** A place is the same on the destination's navmesh if that has a point so near, in metres. */
  private static final float SAME_PLACE = 0.5f;

  private static final Duration LONGEST_FREEZE = Duration.ofSeconds(1);

  /**
   * Empties the entity's inbox.
   *
   * @param keepsId whether it stays in its line or instance, and so keeps its entity id
   * @param keepsMotion whether it goes on from where it is, rather than from its stored place
   */
  public static PackedEntity.Builder pack(
      Entity entity, Space space, long now, boolean keepsId, boolean keepsMotion) {
    PackedEntity.Builder packed =
        PackedEntity.newBuilder()
            .setInfo(keepsId ? entity.info() : entity.info().toBuilder().clearEntityId().build())
            .setComponents(pack(entity.components()))
            .setTraits(traitsOf(entity, space, now));
    space.inboxes().take(entity).forEach(message -> packed.addTold(Packing.pack(message)));
    for (Reminders.Reminder reminder : space.reminders().of(entity)) {
      packed
          .addRemindersBuilder()
          .setDelayNanos(reminder.due() - now)
          .setMessage(Packing.pack(reminder.message()));
    }
    return keepsMotion ? packed.setMotion(motionOf(entity, space, now)) : packed;
  }

  public static PackedComponents pack(Components components) {
    return PackedComponents.newBuilder()
        .setSaved(BsonBytes.bytesOf(components.encodedSaved()))
        .putAllUnsaved(components.unsaved())
        .build();
  }

  static PackedLease leaseOf(Document committed, BsonDocument body) {
    return PackedLease.newBuilder()
        .setEpoch(committed.epoch())
        .setRevision(committed.revision())
        .setBody(BsonBytes.bytesOf(body))
        .build();
  }

  /** Decodes every component that the reader's edition has, or refuses. */
  public static Components read(PackedComponents packed, GameActor reader) {
    return readUnsaved(readSaved(packed.getSaved(), reader), packed, reader);
  }

  static Components readSaved(ByteString saved, GameActor reader) {
    return reader.readComponents(BsonBytes.parse(saved));
  }

  static Components readUnsaved(Components into, PackedComponents packed, GameActor reader) {
    return reader.readable(
        () -> {
          into.restoreUnsaved(packed.getUnsavedMap());
          reader.edition().components().values().forEach(into::has);
          return into;
        });
  }

  boolean isUnit() {
    return packed.hasLease();
  }

  UnitId character() {
    return new UnitId(packed.getInfo().getCharacterId());
  }

  /** The character's document as the commit wrote it, but for the components. */
  CharacterRecord record(InstanceId owner) {
    PackedLease lease = packed.getLease();
    return new CharacterRecord(
        new Document(
            CharacterRecord.key(character()),
            lease.getEpoch(),
            lease.getRevision(),
            owner.value(),
            BsonBytes.parse(lease.getBody())));
  }

  /** Where it was, unless it kept no motion or the ground that it stood on has changed. */
  Optional<Point> position(Space space) {
    boolean isOffGround =
        packed.getInfo().getIsObject() || packed.getInfo().getLocomotion() != Locomotion.ON_FOOT;
    return pointsOf(packed.getMotion().getWalkList()).stream()
        .findFirst()
        .filter(
            at ->
                isOffGround
                    || space
                        .pathfinder()
                        .nearest(at)
                        .filter(on -> on.distance(at) < SAME_PLACE)
                        .isPresent());
  }

  /** The navmesh's nearest point to where it was, or else that place itself. */
  private Point nearestPosition(Space space) {
    Point was = pointsOf(packed.getMotion().getWalkList()).getFirst();
    return space.pathfinder().nearest(was).orElse(was);
  }

  /**
   * Adds the entity at a point, or takes its ghost over, and lets it go on moving if that is where
   * it was.
   *
   * @param info as its table's row has it
   */
  Entity unpack(EntityInfo info, Components components, Point at, Space space, GameActor reader) {
    long now = reader.now();
    PackedMotion motion = packed.getMotion();
    List<Point> walk = pointsOf(motion.getWalkList());
    Point home = pointsOf(motion.getHomeList()).stream().findFirst().orElse(at);
    long since = motionBegan(reader);
    World world = space.world();
    Optional<Entity> ghost =
        world.find(new EntityId(info.getEntityId())).filter(known -> !known.isRemoved());
    ghost.ifPresent(known -> world.makeOwn(known, components));
    Entity entity = ghost.orElseGet(() -> world.add(info, components, at, home, since));
    boolean goesOn = walk.size() > 1 && walk.getFirst().equals(at);
    restoreTraits(entity, info, world);
    if (motion.hasSteered()) {
      world.steer(entity, at, steeringOf(motion.getSteered()), since);
    } else if (goesOn && motion.getSlideSpeed() > 0) {
      world.move(entity, Walk.sliding(walk, since, motion.getSlideSpeed()));
    } else if (goesOn && entity.speed() > 0) {
      world.move(entity, new Walk(walk, since, entity.speed()));
    } else if (ghost.isPresent()) {
      world.move(entity, Walk.standing(at, since));
    }
    PackedTraits traits = packed.getTraits();
    entity.restore(
        traits.getHeading(),
        traits.getIsTurned(),
        packed.hasMotion() ? traits.getFinalHeading() : -1,
        packed.hasMotion() ? pointsOf(traits.getFootholdList()).getFirst() : entity.home());
    pointsOf(motion.getTargetList()).forEach(target -> space.movement().walkOn(entity, target));
    if (packed.hasCrossing()) {
      Rerouting.afterCrossing(entity, space, now);
    }
    space.wanderers().add(entity, motion.getWanderRadius(), now);
    space.inboxes().addCarried(entity, Packing.unpackAll(packed.getToldList(), reader));
    for (ScheduledMessage reminder : packed.getRemindersList()) {
      Duration delay = Duration.ofNanos(reminder.getDelayNanos());
      Packing.unpack(reminder.getMessage(), reader)
          .ifPresent(message -> space.reminders().add(entity, delay, message, now));
    }
    return entity;
  }

  /** Over a border it has gone on meanwhile. With its scene it stood, unless a client steers it. */
  private long motionBegan(GameActor reader) {
    PackedMotion motion = packed.getMotion();
    if (packed.hasCrossing()) {
      long packedAt = reader.now() - reader.nanosSince(packed.getCrossing().getClock());
      return packedAt - motion.getSteered().getAgeNanos();
    }
    return reader.now() - (motion.hasSteered() ? LONGEST_FREEZE.toNanos() : 0);
  }

  /** For a monster or an object, which keeps its id unless an entity here has the same. */
  public Entity unpackOther(Space space, GameActor reader) {
    Point at = position(space).orElseGet(() -> nearestPosition(space));
    Components components = read(packed.getComponents(), reader);
    EntityInfo.Builder info =
        packed.getInfo().toBuilder().setSpeed(packed.getTraits().getRowSpeed());
    if (!canKeepId(space.world())) {
      info.setEntityId(space.world().newId(reader.now()));
    }
    return unpack(info.build(), components, at, space, reader);
  }

  /** Ids go round after 2^28, so one in a region may be taken by then. */
  boolean canKeepId(World world) {
    int id = packed.getInfo().getEntityId();
    return id != 0
        && world
            .find(new EntityId(id))
            .filter(
                known ->
                    known.isOwn() || (!known.isRemoved() && !known.isSameBeing(packed.getInfo())))
            .isEmpty();
  }

  private static PackedTraits traitsOf(Entity entity, Space space, long now) {
    return PackedTraits.newBuilder()
        .setRowSpeed(entity.level1Info().getSpeed())
        .addAllLayers(entity.layers())
        .addAllSight(entity.sight())
        .setIsImportant(entity.isImportant())
        .setHeading(entity.heading(now))
        .setIsTurned(entity.isTurned())
        .setFinalHeading(entity.finalHeading())
        .setEpoch(entity.epoch())
        .setBroadcastCount(entity.broadcastCount())
        .addAllFoothold(floatsOf(List.of(Flight.groundOf(entity, now, space.pathfinder()))))
        .build();
  }

  /** Water and a ceiling belong to a place, so one that is put somewhere else is on foot. */
  private void restoreTraits(Entity entity, EntityInfo row, World world) {
    PackedTraits traits = packed.getTraits();
    EntityInfo was = packed.getInfo();
    EntityInfo.Builder info = row.toBuilder();
    if (was.getSpeed() != traits.getRowSpeed()) {
      info.setSpeed(was.getSpeed());
    }
    if (packed.hasMotion()) {
      info.setLocomotion(was.getLocomotion()).setCeiling(was.getCeiling());
    }
    world.describe(entity, info);
    world.showTo(entity, traits.getLayersList());
    world.setSight(entity, traits.getSightList());
    world.setImportant(entity, traits.getIsImportant());
    entity.setBroadcastCount(traits.getBroadcastCount());
    if (row.getEntityId() == was.getEntityId() && traits.getEpoch() != 0) {
      entity.setEpoch(traits.getEpoch() + 1);
    }
  }

  private static PackedMotion motionOf(Entity entity, Space space, long now) {
    Walk walk = entity.walk();
    // One on an off-mesh link goes on from its end, where there is ground.
    List<Point> ahead =
        walk.rest(now).stream().skip(space.movement().isOnLink(entity, now) ? 1 : 0).toList();

    PackedMotion.Builder motion =
        PackedMotion.newBuilder()
            .addAllWalk(floatsOf(ahead))
            .setSlideSpeed(walk.isSlide() ? walk.speed() : 0)
            .addAllHome(floatsOf(List.of(entity.home())))
            .setWanderRadius(space.wanderers().radiusOf(entity));
    // A walk that ended since the last tick is still to be announced as an arrival.
    Optional<Point> target = space.movement().goalOf(entity, now);
    if (target.isEmpty() && entity.isArriving(now)) {
      target = Optional.of(walk.destination());
    }
    motion.addAllTarget(floatsOf(target.stream().toList()));
    steeredOf(entity, now).ifPresent(motion::setSteered);
    return motion.build();
  }

  /** Empty unless its client moved it last. */
  public static Optional<PackedMotion.Steered> steeredOf(Entity entity, long now) {
    return Optional.ofNullable(entity.steering())
        .map(
            steering ->
                PackedMotion.Steered.newBuilder()
                    .setHeading(steering.heading())
                    .setCourse(steering.course())
                    .setSpeed(steering.speed())
                    .setClimb(steering.climb())
                    .setEvent(steering.event())
                    .setAgeNanos(now - entity.walk().start())
                    .build());
  }

  public static Steering steeringOf(PackedMotion.Steered steered) {
    return new Steering(
        steered.getHeading(),
        steered.getCourse(),
        steered.getSpeed(),
        steered.getClimb(),
        steered.getEvent());
  }
}
