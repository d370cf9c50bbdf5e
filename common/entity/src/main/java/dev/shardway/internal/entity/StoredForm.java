package dev.shardway.internal.entity;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Component;
import java.util.List;
import org.bson.BSONException;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonValue;

/**
 * A component's value as a BSON document with its fields by name. A map is a list of keys and
 * values, so that players' text never becomes a field's name.
 */
final class StoredForm {
  static final String VERSION = "_version";

  /** Leaves room in the store's own limit for the document around the components. */
  static final int MAX_DEPTH = 48;

  private final Component<?> component;

  private StoredForm(Component<?> component) {
    this.component = component;
  }

  static BsonDocument encode(Component<?> component, Message value) {
    BsonDocument stored = new BsonDocument(VERSION, new BsonInt32(component.version()));
    stored.putAll(new StoredForm(component).write(value, MAX_DEPTH));
    return stored;
  }

  static Message decode(Component<?> component, BsonValue stored) {
    if (!(stored instanceof BsonDocument document) || !document.isNumber(VERSION)) {
      throw new ComponentException(component.name(), "is stored without a " + VERSION);
    }
    long version = document.getNumber(VERSION).longValue();
    if (version > component.version()) {
      throw new ComponentException(
          component.name(),
          "is stored at version %d, and this build reads up to %d"
              .formatted(version, component.version()));
    }
    Message value =
        new StoredForm(component)
            .read(document, component.defaultValue().newBuilderForType(), MAX_DEPTH);
    return migrate(component, value, (int) Math.max(1, version));
  }

  static <T extends Message> T migrate(Component<T> component, Message value, int fromVersion) {
    try {
      return cast(component, component.migrate(cast(component, value), fromVersion));
    } catch (RuntimeException e) {
      var failure =
          new ComponentException(
              component.name(), "failed to migrate from version " + fromVersion + ": " + e);
      failure.initCause(e);
      throw failure;
    }
  }

  @SuppressWarnings("unchecked") // Checked by hand, to give a message that names the component.
  static <T extends Message> T cast(Component<T> component, Message value) {
    Class<?> declared = component.defaultValue().getClass();
    if (value.getClass() != declared) {
      throw new ComponentException(
          component.name(),
          "is used both as %s and as %s".formatted(value.getClass().getName(), declared.getName()));
    }
    return (T) value;
  }

  /** Returns the levels that remain within a document or list. */
  private int enter(int levels) {
    if (levels == 0) {
      throw new ComponentException(
          component.name(), "nests more than " + MAX_DEPTH + " levels deep");
    }
    return levels - 1;
  }

  private BsonDocument write(Message message, int levels) {
    int inside = enter(levels);
    // These come first, so that a oneof's known member wins over an unknown one that it replaced.
    BsonDocument document = Leftovers.of(message, levels);
    message
        .getAllFields()
        .forEach((field, value) -> document.put(field.getName(), write(field, value, inside)));
    return document;
  }

  private BsonValue write(FieldDescriptor field, Object value, int levels) {
    if (value instanceof List<?> list) {
      int inside = enter(levels);
      BsonArray array = new BsonArray(list.size());
      list.forEach(element -> array.add(write(field, element, inside)));
      return array;
    }
    return value instanceof Message message ? write(message, levels) : Scalars.encode(field, value);
  }

  private Message read(BsonDocument document, Message.Builder message, int levels) {
    int inside = enter(levels);
    BsonDocument unknown = new BsonDocument();
    document.forEach(
        (name, value) -> {
          FieldDescriptor field = message.getDescriptorForType().findFieldByName(name);
          try {
            if (field != null) {
              read(field, value, message, inside);
            } else if (name.equals(Leftovers.UNKNOWN)) {
              message.mergeFrom(value.asBinary().getData());
            } else if (!name.equals(VERSION)) {
              unknown.put(name, value);
            }
          } catch (BSONException | ArithmeticException | InvalidProtocolBufferException e) {
            throw new ComponentException(
                component.name(),
                "has a stored %s that does not fit %s.%s: %s"
                    .formatted(
                        value.getBsonType(),
                        message.getDescriptorForType().getName(),
                        name,
                        e.getMessage()));
          }
        });
    if (!unknown.isEmpty()) {
      Leftovers.carry(unknown, message);
    }
    return message.buildPartial();
  }

  private void read(FieldDescriptor field, BsonValue stored, Message.Builder message, int levels) {
    if (stored.isNull()) {
      return;
    }
    int inside = field.isRepeated() ? enter(levels) : levels;
    for (BsonValue element : field.isRepeated() ? stored.asArray() : List.of(stored)) {
      Object value =
          field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
              ? read(element.asDocument(), message.newBuilderForField(field), inside)
              : Scalars.decode(field, element);
      if (value instanceof EnumValueDescriptor constant
          && constant.getIndex() < 0
          && field.legacyEnumFieldTreatedAsClosed()) {
        throw new ComponentException(
            component.name(),
            "holds %d, which the closed enum %s lacks"
                .formatted(constant.getNumber(), field.getEnumType().getName()));
      } else if (field.isRepeated()) {
        message.addRepeatedField(field, value);
      } else {
        message.setField(field, value);
      }
    }
  }
}
