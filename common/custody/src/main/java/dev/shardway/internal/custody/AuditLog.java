package dev.shardway.internal.custody;

import dev.shardway.game.UnitId;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Index;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Range;
import dev.shardway.internal.store.Write;
import java.time.Instant;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;

/** The stored form of exchanges' audit records, and the ways to search them. For any thread. */
public final class AuditLog {
  public static final String CHARACTER = "character";
  public static final String BEFORE = "before";
  public static final String AFTER = "after";

  private static final String COLLECTION = "audit";
  private static final String TIME = "time";
  private static final String BY = "by";
  private static final String TOKEN = "token";
  private static final String CHANGES = "changes";
  private static final String EXPIRED = "expired";
  private static final BsonDateTime NO_TIME = new BsonDateTime(0);

  public static final Index BY_CHARACTER =
      new Index(
          COLLECTION,
          new Index.Grouping(CHANGES, new Index.Field(CHARACTER, new BsonInt64(0), false)),
          List.of(new Index.Field(TIME, NO_TIME, true)));

  /** Built only where {@code store.audit-retention} is set. */
  public static final Index BY_AGE =
      new Index(
          COLLECTION,
          List.of(
              new Index.Field(EXPIRED, BsonBoolean.FALSE, false),
              new Index.Field(TIME, NO_TIME, false)));

  private AuditLog() {}

  static Key keyOf(String exchange) {
    return new Key(COLLECTION, exchange);
  }

  static Write entry(Key key, String token, Instant time, String by, List<BsonDocument> changes) {
    BsonDocument body =
        new BsonDocument(TIME, new BsonDateTime(time.toEpochMilli()))
            .append(TOKEN, new BsonString(token))
            .append(BY, new BsonString(by))
            .append(CHANGES, new BsonArray(changes));
    return new Write.Insert(Document.create(key, body));
  }

  /** An entry of release 0.1.0 has no token. */
  static boolean hasToken(Document entry, String token) {
    return new BsonString(token).equals(entry.body().get(TOKEN));
  }

  /** The exchanges that it was a party to, the newest first, short of those that have expired. */
  public static Range of(UnitId character) {
    return Range.ofGroup(BY_CHARACTER, new BsonInt64(character.value()));
  }

  /** Those up to that time that still have their details. */
  static Range detailedUpTo(Instant time) {
    return Range.of(
        BY_AGE, List.of(BsonBoolean.FALSE), null, new BsonDateTime(time.toEpochMilli()));
  }

  /** The entry stays to mark its key as used, with the token that a caller in doubt looks for. */
  static Write withoutDetails(Document entry) {
    BsonDocument body =
        new BsonDocument(TIME, entry.body().get(TIME, NO_TIME)).append(EXPIRED, BsonBoolean.TRUE);
    if (entry.body().containsKey(TOKEN)) {
      body.append(TOKEN, entry.body().get(TOKEN));
    }
    return entry.save(body);
  }

  public static Instant timeOf(Document entry) {
    return Instant.ofEpochMilli(entry.body().getDateTime(TIME).getValue());
  }

  public static String makerOf(Document entry) {
    return entry.body().getString(BY).getValue();
  }

  /** The part of an entry of {@link #of} that concerns that character. */
  public static BsonDocument changeTo(UnitId character, Document entry) {
    return entry.body().getArray(CHANGES).stream()
        .map(BsonValue::asDocument)
        .filter(
            change ->
                change.getNumber(CHARACTER, new BsonInt64(0)).longValue() == character.value())
        .findFirst()
        .orElseThrow();
  }
}
