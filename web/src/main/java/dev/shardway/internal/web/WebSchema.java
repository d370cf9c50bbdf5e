package dev.shardway.internal.web;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.OptionsProto;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** The messages of some .proto files, in the JSON form that protobuf.js loads. */
final class WebSchema {
  private final ObjectNode root = JsonNodeFactory.instance.objectNode();
  private final Set<String> added = new HashSet<>();

  private WebSchema() {}

  /** Of the files that these import, only the types that are used are taken. */
  static String of(Collection<FileDescriptor> files) {
    WebSchema schema = new WebSchema();
    schema.add(ErrorCode.getDescriptor());
    for (FileDescriptor file : files) {
      file.getMessageTypes().forEach(schema::add);
      file.getEnumTypes().forEach(schema::add);
    }
    return schema.root.toString();
  }

  private void add(Descriptor message) {
    if (message.getOptions().getMapEntry() || !added.add(message.getFullName())) {
      return;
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
    message.getNestedTypes().forEach(this::add);
    message.getEnumTypes().forEach(this::add);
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
