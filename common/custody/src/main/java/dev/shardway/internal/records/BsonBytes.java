package dev.shardway.internal.records;

import com.google.protobuf.ByteString;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/** A stored body as bytes, for a message between servers. */
public final class BsonBytes {
  private BsonBytes() {}

  public static ByteString bytesOf(BsonDocument body) {
    RawBsonDocument raw =
        body instanceof RawBsonDocument encoded
            ? encoded
            : new RawBsonDocument(body, new BsonDocumentCodec());
    return ByteString.copyFrom(raw.getByteBuffer().asNIO());
  }

  public static RawBsonDocument parse(ByteString bytes) {
    return new RawBsonDocument(bytes.toByteArray());
  }
}
