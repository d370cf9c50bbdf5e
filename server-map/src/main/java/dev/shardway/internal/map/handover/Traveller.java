package dev.shardway.internal.map.handover;

import dev.shardway.game.Point;
import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.map.unit.Avatar;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.map.unit.UnitEvents;
import dev.shardway.internal.map.unit.UnitHost;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.proto.PackedEntity;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.store.Document;
import dev.shardway.proto.EntityInfo;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * A unit that is being handed over, and how it becomes a parcel and a unit again.
 *
 * @param place what its document is to name
 * @param keepsMotion whether it goes on from where it is, rather than from that place
 * @param border the one that it crosses, if any
 */
record Traveller(Unit unit, Place place, boolean keepsMotion, @Nullable Frontier border) {
  /** Its part of the commit. */
  Lease.Transfer transfer() {
    Avatar avatar = unit.avatar();
    return new Lease.Transfer(avatar.lease(), avatar.copyAt(place));
  }

  /** After the commit. Takes the unit's entity out of the world, or leaves its ghost there. */
  PackedEntity.Builder pack(Document committed, boolean isSameScene) {
    Space space = unit.host().space();
    Entity entity = unit.avatar().entity();
    BsonDocument body = new CharacterRecord(committed).withoutComponents().document().body();
    PackedCrossing.Builder crossing = border == null ? null : border.depart(entity);
    PackedEntity.Builder parcel =
        Parcel.pack(entity, space, unit.now(), isSameScene, keepsMotion)
            .setLease(Parcel.leaseOf(committed, body));
    if (border == null || crossing == null) {
      space.remove(entity);
    } else {
      unit.avatar().control().packInto(crossing);
      parcel.setCrossing(crossing.addAllTimerNanos(unit.timerNanos()));
      border.leaveGhost(entity);
    }
    unit.handedOver(isSameScene);
    return parcel;
  }

  /** Adds the client's stream and the unit's scheduled messages, which may change until now. */
  PackedEntity seal(PackedEntity.Builder parcel) {
    return parcel.setSession(unit.packSession()).addAllScheduled(unit.schedule().pack()).build();
  }

  /** Gives a seat its character, and returns that one's entity. */
  static Entity unpack(Parcel parcel, Unit unit, ReadAhead offered) {
    UnitHost host = unit.host();
    Space space = host.space();
    PackedEntity packed = parcel.packed();
    CharacterRecord record = parcel.record(host.id());
    Components components = offered.take(packed.getComponents(), unit);
    Point at = parcel.position(space).or(() -> host.entranceFor(record)).orElseThrow();
    World world = space.world();
    boolean isSameScene =
        (world.ids().redeem(packed.getInfo().getEntityId()) || world.ids().areShared())
            && packed.getInfo().getEntityId() != 0;
    int id =
        isSameScene && parcel.canKeepId(world)
            ? packed.getInfo().getEntityId()
            : world.newId(unit.now());
    EntityInfo info = host.dress(unit.unitId(), record, components).setEntityId(id).build();
    Entity entity = parcel.unpack(info, components, at, space, unit);
    unit.schedule().unpack(packed.getScheduledList());
    unit.arrive(
        record,
        entity,
        packed,
        isSameScene ? UnitEvents.Entry.SCENE_MOVE : UnitEvents.Entry.TRANSFER);
    return entity;
  }
}
