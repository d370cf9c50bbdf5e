package dev.shardway.internal.records;

import dev.shardway.game.Account;
import dev.shardway.game.UnitId;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.CharacterSummary;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.RawBsonDocument;

/** A character. Its owner is the scene that it is in, or nobody. */
public record CharacterRecord(Document document) {
  /** The store's counter, which accounts share, so that no two things have one id. */
  public static final String IDS = "ids";

  public static final String COLLECTION = "characters";
  public static final String NAMES = "names";
  public static final String LOOKALIKES = "lookalikes";

  private static final String PLACE = "place";
  private static final String ENTRANCE = "entrance";
  private static final String COMPONENTS = "components";
  private static final String SPEED_DEBT = "speedDebt";
  private static final String RESTORABLE_UNTIL = "restorableUntil";

  public static Key key(UnitId id) {
    return new Key(COLLECTION, id.toString());
  }

  /** The document that keeps a name unique. */
  public static Key nameKey(String name) {
    return new Key(NAMES, Names.fold(name));
  }

  /** For a client that cannot choose a name. No chosen name has a number sign, so it is free. */
  public static String unnamed(long id) {
    return "Player#" + id;
  }

  public static boolean isUnnamed(String name) {
    return name.contains("#");
  }

  /** The character and its name, to be written together. */
  public static List<Write> create(CharacterSummary character, AccountRecord account, Place start) {
    return create(character, account, start, new BsonDocument());
  }

  /** The same, for a character that has components from the start. */
  public static List<Write> create(
      CharacterSummary character, AccountRecord account, Place start, BsonDocument components) {
    BsonDocument body =
        new BsonDocument("account", new BsonInt64(account.id()))
            .append("accountName", new BsonString(account.name()))
            .append("name", new BsonString(character.getName()))
            .append("class", new BsonInt32(character.getClassId()))
            .append(PLACE, start.toStored());
    if (!components.isEmpty()) {
      body.append(COMPONENTS, components);
    }
    UnitId id = new UnitId(character.getId());
    return List.of(
        new Write.Insert(Document.create(key(id), body)), claimName(character.getName(), id));
  }

  public static Write claimName(String name, UnitId character) {
    return new Write.Insert(
        Document.create(
            nameKey(name), new BsonDocument("character", new BsonInt64(character.value()))));
  }

  public UnitId id() {
    return new UnitId(Long.parseLong(document.key().id()));
  }

  public Account account() {
    return new Account(document.body().getString("accountName").getValue());
  }

  public CharacterSummary summary() {
    return CharacterSummary.newBuilder()
        .setId(id().value())
        .setName(name())
        .setClassId(classId())
        .build();
  }

  /** Present if it has been deleted, and that is not yet final. */
  public Optional<Instant> restorableUntil() {
    return Optional.ofNullable(document.body().getDateTime(RESTORABLE_UNTIL, null))
        .map(until -> Instant.ofEpochMilli(until.getValue()));
  }

  public boolean isDeleted() {
    return restorableUntil().isPresent();
  }

  /** Under a new epoch, in case its last owner is only paused. */
  public Write deletedUntil(Instant end) {
    return document.handTo(
        0, copyOfBody().append(RESTORABLE_UNTIL, new BsonDateTime(end.toEpochMilli())));
  }

  public Write restored() {
    BsonDocument body = copyOfBody();
    body.remove(RESTORABLE_UNTIL);
    return document.handTo(0, body);
  }

  /** The body with another name. */
  public BsonDocument bodyNamed(String name) {
    return copyOfBody().append("name", new BsonString(name));
  }

  /** The same version with another body. */
  public CharacterRecord withBody(BsonDocument body) {
    return new CharacterRecord(document.withBody(body));
  }

  private BsonDocument copyOfBody() {
    BsonDocument body = new BsonDocument();
    body.putAll(document.body());
    return body;
  }

  /** The character that a {@link #nameKey} document stands for. */
  public static UnitId idIn(Document name) {
    return new UnitId(name.body().getNumber("character").longValue());
  }

  public Key accountKey() {
    return AccountRecord.key(account().name());
  }

  public String name() {
    return document.body().getString("name").getValue();
  }

  public int classId() {
    return document.body().getNumber("class").intValue();
  }

  public Place place() {
    return Place.fromStored(document.body().getDocument(PLACE));
  }

  /** Where it last was outside any instance. */
  public Place outside() {
    return Place.fromStored(
        document.body().getDocument(place().scene().isInstance() ? ENTRANCE : PLACE));
  }

  public BsonDocument components() {
    return componentsIn(document.body());
  }

  public static BsonDocument componentsIn(BsonDocument body) {
    return body.getDocument(COMPONENTS, new BsonDocument());
  }

  /** The metres by which its client's reports had run ahead of its speed. */
  public double speedDebt() {
    return document.body().getNumber(SPEED_DEBT, new BsonDouble(0)).doubleValue();
  }

  /** Notes a debt in a body that {@link #with} made. */
  public static BsonDocument withSpeedDebt(BsonDocument body, double metres) {
    body.remove(SPEED_DEBT);
    return metres > 0 ? body.append(SPEED_DEBT, new BsonDouble(metres)) : body;
  }

  /** For an owner that holds the components itself. The rest is kept as bytes, to save heap. */
  public CharacterRecord withoutComponents() {
    if (document.body() instanceof RawBsonDocument && !document.body().containsKey(COMPONENTS)) {
      return this;
    }
    BsonDocument body = copyOfBody();
    body.remove(COMPONENTS);
    return withBody(BsonBytes.parse(BsonBytes.bytesOf(body)));
  }

  /** The body with a new state. */
  public BsonDocument with(Place place, Place outside, BsonDocument components) {
    BsonDocument body = copyOfBody();
    body.remove(ENTRANCE);
    if (place.scene().isInstance()) {
      body.append(ENTRANCE, outside.toStored());
    }
    return body.append(PLACE, place.toStored()).append(COMPONENTS, components);
  }
}
