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

  /** As {@link Parcel#read}. */
  Components read(PackedComponents packed, GameActor reader) {
    if (edition != reader.edition()) {
      edition = reader.edition();
      decoded.clear();
    }
    Components saved =
        decoded.computeIfAbsent(packed.getSaved(), bytes -> Parcel.readSaved(bytes, reader));
    return Parcel.readUnsaved(saved.copy(), packed, reader);
  }
}
