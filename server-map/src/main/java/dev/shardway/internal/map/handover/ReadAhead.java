package dev.shardway.internal.map.handover;

import com.google.protobuf.ByteString;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.proto.PackedComponents;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The saved components that a moving scene has offered. They are decoded while it still plays, so
 * that its players need not stand still for that.
 */
public final class ReadAhead {
  private final Map<ByteString, Components> decoded = new HashMap<>();
  private @Nullable Edition edition;

  /** Refuses what {@link Parcel#read} would. */
  void check(PackedComponents packed, GameActor reader) {
    Components saved =
        decodedBy(reader)
            .computeIfAbsent(packed.getSaved(), bytes -> Parcel.readSaved(bytes, reader));
    Parcel.readUnsaved(saved.copy(), packed, reader);
  }

  /** As {@link Parcel#read}. Each is given out once, since a migration may have made ids. */
  Components take(PackedComponents packed, GameActor reader) {
    Components saved = decodedBy(reader).remove(packed.getSaved());
    return saved == null ? Parcel.read(packed, reader) : Parcel.readUnsaved(saved, packed, reader);
  }

  private Map<ByteString, Components> decodedBy(GameActor reader) {
    if (edition != reader.edition()) {
      edition = reader.edition();
      decoded.clear();
    }
    return decoded;
  }
}
