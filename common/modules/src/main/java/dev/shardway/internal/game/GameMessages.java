package dev.shardway.internal.game;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.CommonFields;
import dev.shardway.proto.Recipient;
import java.util.Set;

/** The rules for a game's own messages. */
final class GameMessages {
  private GameMessages() {}

  /** All that may pass a client port, with the game's messages. Throws at a clash. */
  static OpcodeTable tableOf(Set<FileDescriptor> files, ClassLoader logic) {
    if (files.isEmpty()) {
      return OpcodeTable.CLIENT;
    }
    OpcodeTable table = OpcodeTable.CLIENT.with(files, logic);
    for (MessageType type : table.all()) {
      if (OpcodeTable.CLIENT.find(type.opcode()) == null) {
        checkOwn(type);
        checkInModel(type.javaClass(), logic);
        type.descriptor().getFields().forEach(field -> checkNumber(type, field));
      }
    }
    return table;
  }

  static void checkOwn(MessageType type) {
    if (!type.isOfGame()) {
      MessageType rival = OpcodeTable.CLIENT.find(type.opcode());
      throw new IllegalArgumentException(
          "%s has opcode %d%s, and a game's own start at %d"
              .formatted(
                  type,
                  type.opcode(),
                  rival == null || rival == type ? "" : " as " + rival + " does",
                  MessageType.FIRST_OF_GAME));
    }
    if (type.isFor(Recipient.REALM) || (type.isFor(Recipient.GATE) && type.isFor(Recipient.UNIT))) {
      throw new IllegalArgumentException(
          type + " can go to the UNIT or to the GATE, and nowhere else");
    }
  }

  static void checkInModel(Class<?> type, ClassLoader logic) {
    if (type.getClassLoader() == logic) {
      throw new IllegalArgumentException(
          type.getName() + " must outlive a reload, so it belongs in a model jar");
    }
  }

  private static void checkNumber(MessageType type, FieldDescriptor field) {
    FieldDescriptor common = CommonFields.getDescriptor().findFieldByNumber(field.getNumber());
    if (common != null
        && !(common.getName().equals(field.getName()) && common.getType() == field.getType())) {
      throw new IllegalArgumentException(
          "%s.%s has the number %d, which the protocol keeps for %s"
              .formatted(type, field.getName(), field.getNumber(), common.getName()));
    }
  }
}
