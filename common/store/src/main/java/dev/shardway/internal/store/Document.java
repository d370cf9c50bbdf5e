package dev.shardway.internal.store;

import org.bson.BsonDocument;

/**
 * One version of a stored document. Do not change a body once it is in a write.
 *
 * @param epoch rises with each change of owner
 * @param revision rises with each write
 * @param owner the instance id of the owning actor, or 0 for nobody
 */
public record Document(Key key, long epoch, long revision, long owner, BsonDocument body) {
  /** The version of the stored form that this build reads and writes. */
  static final int FORMAT = 1;

  public static Document create(Key key, BsonDocument body) {
    return new Document(key, 0, 1, 0, body);
  }

  /** The same version with another body, which nothing has stored. */
  public Document withBody(BsonDocument body) {
    return new Document(key, epoch, revision, owner, body);
  }

  /** The next revision, under the same owner. */
  public Write.Update save(BsonDocument body) {
    return new Write.Update(epoch, new Document(key, epoch, revision + 1, owner, body));
  }

  /** The next epoch, which fences the old owner out: a claim, a transfer or, to 0, a release. */
  public Write.Update handTo(long owner, BsonDocument body) {
    return new Write.Update(epoch, new Document(key, epoch + 1, revision + 1, owner, body));
  }
}
