package dev.shardway.internal.map.handover;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.proto.PackedComponents;
import dev.shardway.internal.records.BsonBytes;
import dev.shardway.internal.wire.MessageType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.BsonDocument;

/**
 * What a destination must be able to read before anything is committed to it.
 *
 * @param opcodes of the messages that are scheduled, or wait in an inbox
 */
record Contents(Set<PackedComponents> components, Set<Integer> opcodes) {
  private static final ByteString NOTHING_SAVED = BsonBytes.bytesOf(new BsonDocument());

  static Contents none() {
    return new Contents(new HashSet<>(), new HashSet<>());
  }

  static Contents of(Entity entity, Space space) {
    return none().add(entity, space);
  }

  static Contents of(Unit unit) {
    return none().add(unit);
  }

  static Contents of(Cargo scene, GameActor actor, List<Unit> units) {
    Contents all = none();
    all.components.add(Parcel.pack(scene.components()));
    actor.schedule().opcodes().forEach(all.opcodes::add);
    units.forEach(all::add);
    scene.others().forEach(entity -> all.add(entity, scene.space()));
    return all;
  }

  boolean containsAll(Contents other) {
    return opcodes.containsAll(other.opcodes) && components.containsAll(other.components);
  }

  private void add(Message message) {
    opcodes.add(MessageType.opcodeOf(message));
  }

  private Contents add(Unit unit) {
    unit.schedule().opcodes().forEach(opcodes::add);
    return add(unit.avatar().entity(), unit.host().space());
  }

  private Contents add(Entity entity, Space space) {
    // Apart, since the saved ones are the larger, and the others change more often.
    PackedComponents packed = Parcel.pack(entity.components());
    components.add(packed.toBuilder().clearUnsaved().build());
    if (packed.getUnsavedCount() > 0) {
      components.add(packed.toBuilder().setSaved(NOTHING_SAVED).build());
    }
    space.inboxes().peek(entity).forEach(this::add);
    space.reminders().of(entity).forEach(reminder -> add(reminder.message()));
    return this;
  }
}
