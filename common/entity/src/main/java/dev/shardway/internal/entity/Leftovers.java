package dev.shardway.internal.entity;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonJavaScriptWithScope;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/**
 * Keeps the fields that this build does not know.
 *
 * <p>Stored ones ride in their message as a protobuf unknown field, so they stay with it when game
 * code copies it or moves it within a list. Protobuf's own unknown fields are stored as bytes.
 */
final class Leftovers {
  static final String UNKNOWN = "_unknown";

  /** No .proto file may declare a field from 19000 to 19999. */
  static final int CARRIER = 19_999;

  private static final int SEAL_BYTES = 32;
  private static final SecretKeySpec SEAL_KEY = randomKey();

  private Leftovers() {}

  static void carry(BsonDocument fields, Message.Builder message) {
    ByteString bytes = ByteString.copyFrom(pack(fields).getByteBuffer().asNIO());
    var field =
        UnknownFieldSet.Field.newBuilder().addLengthDelimited(seal(bytes).concat(bytes)).build();
    message.mergeUnknownFields(UnknownFieldSet.newBuilder().addField(CARRIER, field).build());
  }

  static RawBsonDocument pack(BsonDocument document) {
    return new RawBsonDocument(document, new BsonDocumentCodec());
  }

  /** A new document with the message's unknown fields, at most {@code levels} deep. */
  static BsonDocument of(Message message, int levels) {
    BsonDocument document = new BsonDocument();
    UnknownFieldSet unknown = message.getUnknownFields();
    if (unknown.hasField(CARRIER)) {
      List<ByteString> carried = unknown.getField(CARRIER).getLengthDelimitedList();
      if (!carried.isEmpty()
          && carried.stream()
              .allMatch(bytes -> unpack(bytes, message.getDescriptorForType(), levels, document))) {
        unknown = unknown.toBuilder().clearField(CARRIER).build();
      } else {
        document.clear();
      }
    }
    if (unknown.getSerializedSize() > 0) {
      document.put(UNKNOWN, new BsonBinary(unknown.toByteArray()));
    }
    return document;
  }

  /** A client can put anything in an unknown field, so only what this process packed is read. */
  private static boolean unpack(ByteString sealed, Descriptor type, int levels, BsonDocument into) {
    if (sealed.size() < SEAL_BYTES) {
      return false;
    }
    ByteString bytes = sealed.substring(SEAL_BYTES);
    if (!MessageDigest.isEqual(
        seal(bytes).toByteArray(), sealed.substring(0, SEAL_BYTES).toByteArray())) {
      return false;
    }
    BsonDocument fields = new RawBsonDocument(bytes.toByteArray()).decode(new BsonDocumentCodec());
    into.putAll(fields);
    return depth(fields) <= levels
        && fields.keySet().stream().noneMatch(name -> type.findFieldByName(name) != null);
  }

  private static ByteString seal(ByteString bytes) {
    try {
      Mac mac = Mac.getInstance(SEAL_KEY.getAlgorithm());
      mac.init(SEAL_KEY);
      return ByteString.copyFrom(mac.doFinal(bytes.toByteArray()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has HMAC-SHA256", e);
    }
  }

  private static SecretKeySpec randomKey() {
    byte[] key = new byte[SEAL_BYTES];
    new SecureRandom().nextBytes(key);
    return new SecretKeySpec(key, "HmacSHA256");
  }

  private static int depth(BsonValue value) {
    return switch (value) {
      case BsonDocument document ->
          1 + document.values().stream().mapToInt(Leftovers::depth).max().orElse(0);
      case BsonArray array -> 1 + array.stream().mapToInt(Leftovers::depth).max().orElse(0);
      case BsonJavaScriptWithScope code -> depth(code.getScope());
      default -> 0;
    };
  }
}
