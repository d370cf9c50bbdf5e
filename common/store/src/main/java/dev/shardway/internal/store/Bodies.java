package dev.shardway.internal.store;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.BSONException;
import org.bson.BsonArray;
import org.bson.BsonBinaryReader;
import org.bson.BsonDocument;
import org.bson.BsonJavaScriptWithScope;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.codecs.DecoderContext;

/** Bodies as BSON bytes, within the limits that both stores share. */
final class Bodies {
  static final int MAX_BYTES = 8 << 20;
  static final int MAX_DEPTH = 64;
  private static final BsonDocumentCodec CODEC = new BsonDocumentCodec();

  private Bodies() {}

  /** Checks the writes, and returns them with their bodies encoded. */
  static List<Write> encode(List<Write> writes) {
    Set<Key> keys = new HashSet<>();
    for (Write write : writes) {
      if (!keys.add(write.document().key())) {
        throw new IllegalArgumentException(write.document().key() + " is written twice at once");
      }
    }
    return writes.stream().map(Bodies::encode).toList();
  }

  static Write encode(Write write) {
    return switch (write) {
      case Write.Insert(Document document) -> new Write.Insert(encode(document));
      case Write.Update(long epoch, Document document) -> new Write.Update(epoch, encode(document));
      case Write.Delete _, Write.Absent _ -> write;
    };
  }

  private static Document encode(Document document) {
    Key key = document.key();
    RawBsonDocument body;
    try {
      if (!fits(document.body(), MAX_DEPTH)) {
        throw new DocumentLimitException(key, "it nests more than " + MAX_DEPTH + " levels deep");
      }
      body = new RawBsonDocument(document.body(), CODEC);
    } catch (BSONException e) {
      throw new DocumentLimitException(key, "it is not valid BSON: " + e.getMessage());
    }
    int size = body.getByteBuffer().remaining();
    if (size > MAX_BYTES) {
      throw new DocumentLimitException(
          key, "it has " + size + " bytes, and the limit is " + MAX_BYTES);
    }
    return document.withBody(body);
  }

  private static boolean fits(BsonValue value, int levels) {
    return switch (value) {
      case BsonDocument document -> allFit(document.values(), levels);
      case BsonArray array -> allFit(array, levels);
      case BsonJavaScriptWithScope code -> fits(code.getScope(), levels);
      default -> true;
    };
  }

  private static boolean allFit(Iterable<BsonValue> children, int levels) {
    if (levels == 0) {
      return false;
    }
    for (BsonValue child : children) {
      if (!fits(child, levels - 1)) {
        return false;
      }
    }
    return true;
  }

  /** The bytes of a body that {@link #encode} returned. */
  static byte[] bytes(Document encoded) {
    return bytes((RawBsonDocument) encoded.body());
  }

  static byte[] bytes(RawBsonDocument body) {
    ByteBuffer buffer = body.getByteBuffer().asNIO();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }

  static BsonDocument decode(Key key, byte[] bytes) {
    try (BsonBinaryReader reader = new BsonBinaryReader(ByteBuffer.wrap(bytes))) {
      return CODEC.decode(reader, DecoderContext.builder().build());
    } catch (BSONException | IllegalArgumentException e) {
      throw new StoreException(key + " is damaged: " + e.getMessage(), e);
    }
  }
}
