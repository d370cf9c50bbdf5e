package dev.shardway.internal.records;

import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt64;
import org.bson.BsonString;

/** A character. Its owner is the scene that it is in, or nobody. */
public record CharacterRecord(Document document) {
  private static final String MAP = "map";
  private static final String POSITION = "position";
  private static final String COMPONENTS = "components";

  public static Key key(UnitId id) {
    return new Key("characters", id.toString());
  }

  /** It has no position yet, and so appears at the map's spawn point. */
  public static CharacterRecord create(UnitId id, long account, String map) {
    BsonDocument body =
        new BsonDocument("account", new BsonInt64(account)).append(MAP, new BsonString(map));
    return new CharacterRecord(Document.create(key(id), body));
  }

  public String map() {
    return document.body().getString(MAP).getValue();
  }

  /** Either x, y and z, or empty. */
  public List<Float> position() {
    return document.body().getArray(POSITION, new BsonArray()).stream()
        .map(axis -> (float) axis.asNumber().doubleValue())
        .toList();
  }

  public BsonDocument components() {
    return document.body().getDocument(COMPONENTS, new BsonDocument());
  }

  /** The body with a new state. */
  public BsonDocument with(String map, List<Float> position, BsonDocument components) {
    BsonDocument body = new BsonDocument();
    body.putAll(document.body());
    return body.append(MAP, new BsonString(map))
        .append(POSITION, new BsonArray(position.stream().map(BsonDouble::new).toList()))
        .append(COMPONENTS, components);
  }
}
