package dev.shardway.internal.records;

import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import java.util.List;
import java.util.Optional;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;

/** An account. Its owner is the session that logged in last, and its epoch counts logins. */
public record AccountRecord(Document document) {
  private static final String CHARACTERS = "characters";
  private static final String LAST_CHARACTER = "lastCharacter";

  public static Key key(String name) {
    return new Key("accounts", Names.fold(name));
  }

  public static AccountRecord create(long id, String name, String passwordHash) {
    BsonDocument body =
        new BsonDocument("id", new BsonInt64(id))
            .append("name", new BsonString(name))
            .append("password", new BsonString(passwordHash))
            .append(CHARACTERS, new BsonArray());
    return new AccountRecord(Document.create(key(name), body));
  }

  public long id() {
    return document.body().getNumber("id").longValue();
  }

  public String passwordHash() {
    return document.body().getString("password").getValue();
  }

  public List<UnitId> characters() {
    return document.body().getArray(CHARACTERS).stream()
        .map(id -> new UnitId(id.asNumber().longValue()))
        .toList();
  }

  public Optional<UnitId> lastCharacter() {
    return Optional.ofNullable(document.body().get(LAST_CHARACTER))
        .map(id -> new UnitId(id.asNumber().longValue()));
  }

  /** The body with one more character, which counts as the last one played. */
  public BsonDocument adding(UnitId character) {
    BsonDocument body = document.body().clone();
    body.getArray(CHARACTERS).add(new BsonInt64(character.value()));
    return body.append(LAST_CHARACTER, new BsonInt64(character.value()));
  }
}
