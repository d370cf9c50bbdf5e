package dev.shardway.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A request's JSON object. A field that is missing is empty, false or 0; a wrong one is refused.
 */
public final class Body {
  private final JsonNode fields;

  public Body(Request request, List<String> known) {
    fields = Json.read(request.body().isBlank() ? "{}" : request.body());
    if (!fields.isObject()) {
      throw new HttpError(400, "expected a JSON object");
    }
    for (Map.Entry<String, JsonNode> field : fields.properties()) {
      if (!known.contains(field.getKey())) {
        throw new HttpError(400, "unknown field \"" + field.getKey() + "\"; expected " + known);
      }
    }
  }

  public String text(String name) {
    return field(name, JsonNode::isTextual, "a string").asText();
  }

  public boolean flag(String name) {
    return field(name, JsonNode::isBoolean, "true or false").asBoolean();
  }

  public int count(String name) {
    return field(name, value -> value.isInt() && value.asInt() > 0, "a whole number above 0")
        .asInt();
  }

  public List<String> texts(String name) {
    Predicate<JsonNode> fits =
        list -> list.isArray() && list.valueStream().allMatch(JsonNode::isTextual);
    return field(name, fits, "a list of strings").valueStream().map(JsonNode::asText).toList();
  }

  public Body requiring(String name) {
    if (!fields.has(name)) {
      throw new HttpError(400, "the field \"" + name + "\" is missing");
    }
    return this;
  }

  @Override
  public String toString() {
    return fields.toString();
  }

  private JsonNode field(String name, Predicate<JsonNode> fits, String what) {
    JsonNode value = fields.path(name);
    if (!value.isMissingNode() && !fits.test(value)) {
      throw new HttpError(400, name + ": expected " + what);
    }
    return value;
  }
}
