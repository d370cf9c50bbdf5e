package dev.shardway.internal.edition;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import dev.shardway.game.Component;
import dev.shardway.game.Viewers;
import dev.shardway.internal.game.Edition;
import dev.shardway.proto.CommonFields;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.OptionsProto;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** An edition's messages and shown components, in the JSON form that protobuf.js loads. */
final class WebSchema {
  private final ObjectNode root = JsonNodeFactory.instance.objectNode();
  private final Set<String> added = new HashSet<>();

  private WebSchema() {}

  static String of(Edition edition) {
    WebSchema schema = new WebSchema();
    schema.add(ErrorCode.getDescriptor());
    schema.add(CommonFields.getDescriptor());
    edition.messages().all().forEach(type -> schema.add(type.descriptor()));
    ObjectNode shown = schema.root.putObject("options").putObject("components");
    for (Component<?> component : edition.components().values()) {
      if (component.viewers() != Viewers.NOBODY) {
        Descriptor type = component.defaultValue().getDescriptorForType();
        schema.add(type);
        shown.put(component.name(), type.getFullName());
      }
    }
    return schema.root.toString();
  }

  private void add(Descriptor message) {
    if (!added.add(message.getFullName())) {
      return;
    }
    if (message.getContainingType() != null) {
      add(message.getContainingType());
    }
    ObjectNode node = nodeOf(message);
    var options = message.getOptions();
    if (options.hasExtension(OptionsProto.opcode)) {
      var recipients =
          node.putObject("options")
              .put("opcode", options.getExtension(OptionsProto.opcode))
              .put("hasReply", options.getExtension(OptionsProto.hasReply))
              .putArray("to");
      options.getExtension(OptionsProto.to).forEach(to -> recipients.add(to.name()));
    }
    ObjectNode fields = node.putObject("fields");
    message.getFields().forEach(field -> describe(field, fields.putObject(field.getJsonName())));
    // That includes the oneof which stands for each optional field.
    for (OneofDescriptor oneof : message.getOneofs()) {
      var members = node.withObjectProperty("oneofs").putObject(oneof.getName()).putArray("oneof");
      oneof.getFields().forEach(field -> members.add(field.getJsonName()));
    }
  }

  private void add(EnumDescriptor type) {
    ObjectNode values = nodeOf(type).putObject("values");
    type.getValues().forEach(value -> values.put(value.getName(), value.getNumber()));
  }

  private void describe(FieldDescriptor field, ObjectNode node) {
    node.put("id", field.getNumber());
    if (field.isMapField()) {
      node.put("keyType", typeOf(field.getMessageType().findFieldByName("key")));
      node.put("type", typeOf(field.getMessageType().findFieldByName("value")));
    } else {
      node.put("type", typeOf(field));
      if (field.isRepeated()) {
        node.put("rule", "repeated");
      }
    }
  }

  private String typeOf(FieldDescriptor field) {
    return switch (field.getJavaType()) {
      case MESSAGE -> {
        add(field.getMessageType());
        yield "." + field.getMessageType().getFullName();
      }
      case ENUM -> {
        add(field.getEnumType());
        yield "." + field.getEnumType().getFullName();
      }
      default -> field.getType().name().toLowerCase(Locale.ROOT);
    };
  }

  private ObjectNode nodeOf(GenericDescriptor type) {
    ObjectNode node = root;
    for (String name : type.getFullName().split("\\.", -1)) {
      node = node.withObjectProperty("nested").withObjectProperty(name);
    }
    return node;
  }
}
