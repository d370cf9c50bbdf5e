package dev.shardway.internal.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON, both ways. 64-bit ids are strings in it. */
public final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Json() {}

  public static byte[] write(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every field, with those at their defaults, under its name in camel case. */
  public static Map<String, Object> of(Message message) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
      fields.put(field.getJsonName(), valueOf(field, message.getField(field)));
    }
    return fields;
  }

  static JsonNode read(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException _) {
      throw new HttpError(400, "the body is not JSON");
    }
  }

  private static Object valueOf(FieldDescriptor field, Object value) {
    return switch (value) {
      case List<?> list -> list.stream().map(each -> valueOf(field, each)).toList();
      case Message message -> of(message);
      case Long id when field.getType() != FieldDescriptor.Type.UINT64 -> Long.toUnsignedString(id);
      default -> value;
    };
  }
}
