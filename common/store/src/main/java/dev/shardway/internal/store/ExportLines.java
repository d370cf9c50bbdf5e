package dev.shardway.internal.store;

import java.util.Arrays;
import java.util.Base64;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;

/** Entries as lines of MongoDB's Extended JSON. */
final class ExportLines {
  /** The base64 of the largest body fits. */
  static final int MAX_BYTES = 32 << 20;

  /** Extended JSON spends a few levels on the line itself, and on a value's type. */
  private static final int MAX_DEPTH = 2 * Bodies.MAX_DEPTH + 8;

  /** The relaxed form, which reads well, except that it would make a small int64 an int32. */
  private static final JsonWriterSettings JSON =
      JsonWriterSettings.builder()
          .outputMode(JsonMode.RELAXED)
          .int64Converter(
              (value, writer) -> {
                writer.writeStartObject();
                writer.writeString("$numberLong", value.toString());
                writer.writeEndObject();
              })
          .build();

  private ExportLines() {}

  static String format(Entry entry) {
    return switch (entry) {
      case Entry.Counter(String name, long value) ->
          json(new BsonDocument("counter", new BsonString(name)).append("value", number(value)));
      case Entry.Stored stored -> format(stored);
    };
  }

  /** JSON cannot hold every body, such as one with a field named $date. Those go as base64. */
  private static String format(Entry.Stored stored) {
    Document document = stored.document();
    BsonDocument line =
        new BsonDocument("collection", new BsonString(document.key().collection()))
            .append("id", new BsonString(document.key().id()))
            .append("epoch", number(document.epoch()))
            .append("revision", number(document.revision()))
            .append("owner", new BsonString(Long.toString(document.owner())));
    String readable = json(line.append("body", document.body()));
    if (readable.length() <= MAX_BYTES / 3 && holds(readable, stored.body())) {
      return readable;
    }
    line.remove("body");
    return json(
        line.append("bson", new BsonString(Base64.getEncoder().encodeToString(stored.body()))));
  }

  private static boolean holds(String line, byte[] body) {
    try {
      return Arrays.equals(body(parse(line)), body);
    } catch (IllegalArgumentException | BSONException _) {
      return false;
    }
  }

  static String json(BsonDocument line) {
    return line.toJson(JSON);
  }

  static BsonValue number(long value) {
    return value == (int) value ? new BsonInt32((int) value) : new BsonInt64(value);
  }

  /** Throws {@link IllegalArgumentException} for anything but a JSON object. */
  static BsonDocument parse(String line) {
    checkDepth(line);
    try {
      return BsonDocument.parse(line);
    } catch (RuntimeException e) {
      // The parser throws many kinds, and may quote the line, which may hold a password's hash.
      throw new IllegalArgumentException("it is not valid JSON", e);
    }
  }

  /** The parser recurses without a limit. */
  private static void checkDepth(String line) {
    int depth = 0;
    boolean quoted = false;
    boolean escaped = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      quoted ^= c == '"' && !escaped;
      escaped = c == '\\' && !escaped;
      if (!quoted && (c == '}' || c == ']')) {
        depth--;
      } else if (!quoted && (c == '{' || c == '[') && ++depth > MAX_DEPTH) {
        throw new IllegalArgumentException("it nests too deeply");
      }
    }
  }

  /** Throws {@link IllegalArgumentException} or {@link BSONException} for a malformed entry. */
  static Entry entry(BsonDocument line) {
    if (line.containsKey("counter")) {
      return new Entry.Counter(
          line.getString("counter").getValue(), line.getNumber("value").longValue());
    }
    return Entry.Stored.of(
        new Key(line.getString("collection").getValue(), line.getString("id").getValue()),
        line.getNumber("epoch").longValue(),
        line.getNumber("revision").longValue(),
        Long.parseLong(line.getString("owner").getValue()),
        body(line));
  }

  private static byte[] body(BsonDocument line) {
    return line.containsKey("bson")
        ? Base64.getDecoder().decode(line.getString("bson").getValue())
        : Bodies.bytes(new RawBsonDocument(line.getDocument("body"), new BsonDocumentCodec()));
  }
}
