package dev.shardway.internal.entity;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Component;
import java.nio.ByteBuffer;

/** An unsaved component on its way to another scene or edition: its version, and its bytes. */
final class CarriedForm {
  private CarriedForm() {}

  static ByteString encode(Component<?> component, Message value) {
    byte[] version = ByteBuffer.allocate(Integer.BYTES).putInt(component.version()).array();
    return ByteString.copyFrom(version).concat(value.toByteString());
  }

  static Message decode(Component<?> component, ByteString carried) {
    int version = carried.substring(0, Integer.BYTES).asReadOnlyByteBuffer().getInt();
    if (version > component.version()) {
      throw new ComponentException(
          component.name(),
          "arrived at version %d, and this build reads up to %d"
              .formatted(version, component.version()));
    }
    try {
      Message value =
          component
              .defaultValue()
              .getParserForType()
              .parsePartialFrom(carried.substring(Integer.BYTES));
      return StoredForm.migrate(component, value, version);
    } catch (InvalidProtocolBufferException e) {
      throw new ComponentException(component.name(), "arrived damaged: " + e.getMessage());
    }
  }
}
