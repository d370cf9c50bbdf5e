package dev.shardway.internal.map;

import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.internal.entity.ComponentException;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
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

  private final Unit unit;
  private final SaveLag lag = new SaveLag();

  /** Null until a position in this scene has been saved. */
  private @Nullable Point savedPosition;

  /** Puts the character in the unit's scene. */
  Avatar(Unit unit, CharacterRecord owned, Components components) {
    Scene scene = unit.scene;
    this.unit = unit;
    ownership = new Ownership(unit, owned);
    Place place = placeIn(scene, owned).orElseThrow();
    Point at = scene.pointOf(place);
    entity = Population.addPlayer(scene, unit.unitId(), owned, components, at);
    control = new Control(unit, entity, ownership.epoch());
    savedPosition = owned.place().equals(placeAt(at)) ? at : null;
  }

  /** Claims the character from the store. It waits. */
  static Avatar load(Unit unit) {
    CharacterRecord stored = Ownership.read(unit);
    if (placeIn(unit.scene, stored).isEmpty() || !Ownership.isClaimable(unit, stored)) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the character is in another scene");
    }
    // Before the claim, so that a build which cannot read the character leaves it as it was.
    Components components = componentsOf(unit, stored);
    return new Avatar(unit, Ownership.claim(unit, stored), components);
  }

  static Components componentsOf(Unit unit, CharacterRecord record) {
    try {
      return Components.load(unit.scene.process.rules().components(), record.components());
    } catch (ComponentException e) {
      unit.loop()
          .incidents()
          .count("a character cannot be loaded", unit.unitId() + ": " + e.getMessage());
      throw new Refusal(ErrorCode.STORED_BY_NEWER_BUILD, "this build cannot read the character");
    }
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
    Place outside = unit.scene.key.isInstance() ? ownership.record().outside() : place();
    return ownership.record().with(place, outside, entity.components().toStored());
  }

  void autosave() {
    if (!ownership.isWriting() && hasChanged()) {
      savedPosition = position();
      BsonDocument body = storedAt(placeAt(savedPosition));
      ownership.save(body, lag.confirmation(), entity.components()::markDirty);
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
    return ownership.release(storedAt(place()));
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
