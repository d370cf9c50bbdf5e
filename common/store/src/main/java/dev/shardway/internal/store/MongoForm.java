package dev.shardway.internal.store;

import com.mongodb.client.model.Filters;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonInvalidOperationException;
import org.bson.BsonString;
import org.bson.conversions.Bson;

/** How documents and their filters look in MongoDB. */
final class MongoForm {
  private MongoForm() {}

  static BsonDocument stored(Document document) {
    return new BsonDocument("_id", new BsonString(document.key().id()))
        .append("format", new BsonInt32(Document.FORMAT))
        .append("epoch", new BsonInt64(document.epoch()))
        .append("revision", new BsonInt64(document.revision()))
        .append("owner", new BsonInt64(document.owner()))
        .append("body", document.body());
  }

  static Document document(String collection, BsonDocument stored) {
    try {
      Key key = new Key(collection, stored.getString("_id").getValue());
      long format = stored.getNumber("format").longValue();
      if (format > Document.FORMAT) {
        throw new NewerFormatException(key, format);
      }
      return new Document(
          key,
          stored.getNumber("epoch").longValue(),
          stored.getNumber("revision").longValue(),
          stored.getNumber("owner").longValue(),
          stored.getDocument("body"));
    } catch (BsonInvalidOperationException e) {
      throw new StoreException(
          "%s holds a damaged document, %s: %s"
              .formatted(collection, stored.get("_id"), e.getMessage()),
          e);
    }
  }

  static Bson filter(Write.Update update) {
    Document document = update.document();
    return filter(
        document.key(), update.expectedEpoch(), Filters.lt("revision", document.revision()));
  }

  static Bson filter(Write.Delete delete) {
    Document document = delete.document();
    return filter(document.key(), document.epoch(), Filters.eq("revision", document.revision()));
  }

  private static Bson filter(Key key, long epoch, Bson revision) {
    return Filters.and(
        Filters.eq(key.id()),
        Filters.lte("format", Document.FORMAT),
        Filters.eq("epoch", epoch),
        revision);
  }
}
