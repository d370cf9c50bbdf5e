package dev.shardway.internal.map;

import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.Ownership;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.store.Write;
import dev.shardway.internal.world.Entity;
import dev.shardway.proto.ErrorCode;
import java.util.Optional;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** A character while a unit owns it: its entity in the world, and its saving. */
final class Avatar {
  final Ownership ownership;
  final Entity entity;
  final Control control;
  final GameUnit face;
  final SaveLag lag = new SaveLag();

  private final Unit unit;

  /** Null until a position in this scene has been saved. */
  private @Nullable Point savedPosition;

  /** Puts the character in the unit's scene. */
  Avatar(Unit unit, CharacterRecord owned, Components components) {
    Scene scene = unit.scene;
    this.unit = unit;
    ownership = new Ownership(unit, owned.withoutComponents(), components, () -> unit.retire(0));
    Place place = placeIn(scene, owned).orElseThrow();
    Point at = scene.pointOf(place);
    entity = Population.addPlayer(scene, unit.unitId(), owned, components, at);
    face = new GameUnit(unit, entity);
    entity.setFace(face);
    control = new Control(unit, entity, ownership.epoch());
    savedPosition = owned.place().equals(placeAt(at)) ? at : null;
  }

  /** Claims the character from the store. It waits. */
  static Avatar load(Unit unit) {
    CharacterRecord stored = read(unit);
    if (placeIn(unit.scene, stored).isEmpty() || !isClaimable(unit, stored)) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the character is in another scene");
    }
    // Before the claim, so that a build which cannot read the character leaves it as it was.
    Components components = Ownership.load(unit, stored.components());
    Write claim = stored.document().handTo(unit.scene.id().value(), stored.document().body());
    if (!Ownership.awaitOrRefuse(unit, unit.scene.process.node().store().write(claim))) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the character changed meanwhile");
    }
    return new Avatar(unit, new CharacterRecord(claim.document()), components);
  }

  static CharacterRecord read(Unit unit) {
    return Ownership.readCharacter(unit, unit.unitId());
  }

  /** Whether no other scene that may still run owns the character. */
  private static boolean isClaimable(Unit unit, CharacterRecord stored) {
    InstanceId owner = new InstanceId(stored.document().owner());
    return owner.value() == 0
        || owner.equals(unit.scene.id())
        || unit.await(unit.scene.process.node().membership().hasLeft(owner.incarnation()))
        || Ownership.hasStopped(unit, owner);
  }

  Point position() {
    return entity.walk().positionAt(unit.now());
  }

  Place place() {
    return placeAt(position());
  }

  /** The stored form, as it would be in the given place. */
  BsonDocument storedAt(Place place) {
    lag.copy(unit.now());
    CharacterRecord record = new CharacterRecord(ownership.document());
    Place outside = unit.scene.key.isInstance() ? record.outside() : place();
    return record.with(place, outside, entity.components().toStored());
  }

  void autosave() {
    if (!ownership.isWriting() && hasChanged()) {
      savedPosition = position();
      BsonDocument body = storedAt(placeAt(savedPosition));
      ownership.save(body, lag.confirmation());
    }
  }

  /** Waits until the present state is durable, and refuses if that is not known. */
  void save() {
    savedPosition = position();
    BsonDocument body = storedAt(placeAt(savedPosition));
    Runnable saved = lag.confirmation();
    ownership.saveNow(body);
    saved.run();
  }

  /** A change counts from the first call after it. */
  long unsavedSince(long now) {
    return lag.since(hasChanged(), now);
  }

  private boolean hasChanged() {
    return entity.components().isDirty() || !position().equals(savedPosition);
  }

  /** Leaves the world, and waits until the store has answered, however long that takes. */
  boolean release() {
    unit.scene.world.remove(entity);
    return ownership.release(storedAt(place())).isPresent();
  }

  private Place placeAt(Point at) {
    return Place.at(unit.scene.key, at.x(), at.y(), at.z());
  }

  /** Where the character appears in the scene, if it belongs there. */
  private static Optional<Place> placeIn(Scene scene, CharacterRecord character) {
    if (scene.key.isInstance()) {
      return Optional.of(character.place()).filter(place -> place.scene().equals(scene.key));
    }
    return Optional.of(scene.process.scenes().outside(character))
        .filter(place -> place.scene().map() == scene.key.map());
  }
}
