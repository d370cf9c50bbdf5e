package dev.shardway.internal.map;

import com.google.protobuf.ByteString;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Outcome;
import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.proto.G2M_CreateUnit;
import dev.shardway.internal.proto.M2G_CreateUnit;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.internal.proto.M2M_Arrived;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.world.Walk;
import dev.shardway.proto.Actor_TransferRequest;
import dev.shardway.proto.Actor_TransferResponse;
import dev.shardway.proto.ErrorCode;
import java.util.List;
import java.util.Optional;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/**
 * Moves a character to another scene. One store write commits it. Before that, any failure calls it
 * off; after it, the new scene loads the character itself if the hand-over never arrives.
 */
final class Transfers {
  private Transfers() {}

  static Actor_TransferResponse requested(Unit unit, Actor_TransferRequest request) {
    List<Terrain> terrains = unit.scene.process.terrains();
    if (!unit.scene.settings.freeTransfer()) {
      throw new Refusal(ErrorCode.NOT_ALLOWED, "this cluster allows no free transfer");
    }
    if (request.getMapIndex() < 0 || request.getMapIndex() >= terrains.size()) {
      throw new Refusal(ErrorCode.NO_SUCH_MAP, "the maps are 0 to " + (terrains.size() - 1));
    }
    Terrain terrain = terrains.get(request.getMapIndex());
    if (terrain == unit.scene.terrain) {
      unit.move(Walk.standing(terrain.spawn(), unit.now()));
    } else {
      transfer(unit, terrain);
    }
    return Actor_TransferResponse.getDefaultInstance();
  }

  static M2M_Arrived arrive(Unit unit, M2M_Arrive arrival) {
    // Otherwise a login was faster, and loaded the character from the store.
    if (unit.isEmpty()) {
      CharacterRecord record =
          new CharacterRecord(
              new Document(
                  CharacterRecord.key(unit.unitId()),
                  arrival.getEpoch(),
                  arrival.getRevision(),
                  unit.scene.id().value(),
                  new RawBsonDocument(arrival.getBody().toByteArray())));
      Components components = Avatar.componentsOf(unit, record);
      components.restoreUnsaved(arrival.getUnsavedComponentsMap());
      unit.occupy(new Avatar(unit, record, components), arrival.getLoginEpoch());
    }
    return M2M_Arrived.getDefaultInstance();
  }

  private static void transfer(Unit unit, Terrain terrain) {
    MapProcess process = unit.scene.process;
    InstanceId target =
        unit.await(process.node().errands().run(() -> process.scenes().find(terrain.name())));
    InstanceId successor =
        emptyUnitAt(target, unit)
            .orElseThrow(
                () -> new Refusal(ErrorCode.UNAVAILABLE, "that map's scene does not answer"));
    Avatar avatar = unit.avatar();
    Optional<Document> committed;
    try {
      committed = avatar.ownership.handTo(target, avatar.storedAt(terrain.name(), terrain.spawn()));
    } catch (Refusal calledOff) {
      avatar.components.markDirty();
      throw calledOff;
    }
    if (committed.isEmpty()) {
      unit.retire(0);
      throw new Refusal(ErrorCode.CALL_FAILED, "another owner took the character");
    }
    unit.scene.world.remove(avatar.entity);
    unit.scene.residents.move(unit.unitId().value(), unit.id());
    unit.retire(handOver(unit, committed.get(), successor));
  }

  /** Returns the actor that has the character now, or 0. */
  private static long handOver(Unit unit, Document committed, InstanceId successor) {
    M2M_Arrive arrival =
        M2M_Arrive.newBuilder()
            .setEpoch(committed.epoch())
            .setRevision(committed.revision())
            .setBody(bytesOf(committed.body()))
            .putAllUnsavedComponents(unit.components().unsaved())
            .setLoginEpoch(unit.loginEpoch())
            .build();
    // A slow store write outlasts the empty unit, which does not wait for ever.
    return deliver(unit, arrival, successor)
        .or(
            () ->
                emptyUnitAt(new InstanceId(committed.owner()), unit)
                    .flatMap(fresh -> deliver(unit, arrival, fresh)))
        .map(InstanceId::value)
        .orElse(0L);
  }

  private static Optional<InstanceId> deliver(Unit unit, M2M_Arrive arrival, InstanceId to) {
    return unit.call(to, arrival, M2M_Arrived.class) instanceof Outcome.Replied
        ? Optional.of(to)
        : Optional.empty();
  }

  private static Optional<InstanceId> emptyUnitAt(InstanceId scene, Unit unit) {
    G2M_CreateUnit request = G2M_CreateUnit.newBuilder().setUnitId(unit.unitId().value()).build();
    return unit.call(scene, request, M2G_CreateUnit.class)
            instanceof Outcome.Replied<M2G_CreateUnit>(var reply)
        ? Optional.of(new InstanceId(reply.getUnit()))
        : Optional.empty();
  }

  private static ByteString bytesOf(BsonDocument body) {
    return ByteString.copyFrom(
        new RawBsonDocument(body, new BsonDocumentCodec()).getByteBuffer().asNIO());
  }
}
