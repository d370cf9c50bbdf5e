package dev.shardway.internal.map.unit;

import dev.shardway.game.Point;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.records.SceneKey;
import java.util.Optional;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** A character while a unit owns it: its entity in the world, and its saving. */
public final class Avatar {
  private final Actor unit;
  private final SceneKey scene;
  private final Entity entity;
  private final Lease lease;
  private final Control control;

  /** For the stored fields that the entity does not hold. */
  private CharacterRecord record;

  /** Null until a position in this scene has been saved. */
  private @Nullable Point savedPosition;

  private @Nullable Object face;
  private @Nullable PackedCrossing missesBroadcastsSince;

  Avatar(
      Actor unit,
      SceneKey scene,
      CharacterRecord record,
      Entity entity,
      Lease lease,
      Control control) {
    this.unit = unit;
    this.scene = scene;
    this.record = record.withoutComponents();
    this.entity = entity;
    this.lease = lease;
    this.control = control;
  }

  /** Spares a character that is where the store has it a first autosave. */
  void noteStoredPlace() {
    savedPosition = record.place().equals(place()) ? position() : null;
  }

  public Entity entity() {
    return entity;
  }

  /** Without its components, and with the place of its arrival. */
  public CharacterRecord record() {
    return record;
  }

  /** What stands for it in a game's code. The entity outlasts both as a ghost, with another. */
  public @Nullable Object face() {
    return face;
  }

  public void setFace(Object face) {
    this.face = face;
    entity.setFace(face);
  }

  public Lease lease() {
    return lease;
  }

  public Control control() {
    return control;
  }

  public Point position() {
    return entity.walk().positionAt(unit.now());
  }

  public Place place() {
    return placeAt(control.ground());
  }

  /** Where it last was outside any instance. */
  public Place outside() {
    return scene.isInstance() ? record.outside() : place();
  }

  /** The stored form as it would be in that place, for a write that may never be made. */
  public BsonDocument copyAt(Place place) {
    return bodyAt(place, entity.components().encodedSaved());
  }

  /** Waits until the present state is durable, and refuses if that is not known. */
  public void save() {
    lease.save(toStored());
  }

  /** A change counts from the first call after it. */
  public long unsavedSince() {
    return lease.unsavedSince(hasChanged());
  }

  /** Takes on what a borrower has stored besides the components, such as a new name. */
  void adopt(BsonDocument stored) {
    record = record.withBody(stored).withoutComponents();
  }

  /** Its view goes on, but its client hears nothing until the Gate has followed it here. */
  void missBroadcastsSince(PackedCrossing crossing) {
    missesBroadcastsSince = crossing;
  }

  /** What {@link #missBroadcastsSince} was given, for the first session that attaches. */
  Optional<PackedCrossing> takeBroadcastGap() {
    Optional<PackedCrossing> gap = Optional.ofNullable(missesBroadcastsSince);
    missesBroadcastsSince = null;
    return gap;
  }

  void autosave() {
    lease.saveSoon(hasChanged(), this::toStored);
  }

  /** The stored form, which from now on counts as saved. */
  BsonDocument toStored() {
    savedPosition = position();
    return bodyAt(place(), entity.components().toStored());
  }

  private boolean hasChanged() {
    return entity.components().isDirty() || !position().equals(savedPosition);
  }

  private BsonDocument bodyAt(Place place, BsonDocument components) {
    return CharacterRecord.withSpeedDebt(record.with(place, outside(), components), control.debt());
  }

  private Place placeAt(Point at) {
    return Place.at(scene, at.x(), at.y(), at.z());
  }
}
