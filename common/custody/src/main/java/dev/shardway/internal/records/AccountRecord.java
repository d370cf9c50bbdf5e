package dev.shardway.internal.records;

import dev.shardway.game.Account;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.CharacterSummary;
import dev.shardway.proto.ErrorCode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;

/** An account. Its owner is the session that logged in last, and its epoch counts logins. */
public record AccountRecord(Document document) {
  private static final String CHARACTERS = "characters";
  private static final String LAST_CHARACTER = "lastCharacter";
  private static final String BAN = "ban";
  private static final String RESUME = "resume";
  private static final String FIRST_LOGIN = "firstLogin";
  private static final String PASSWORD = "password";
  private static final String PASSWORD_VERSION = "passwordVersion";
  private static final String ADOPTED = "adopted";
  private static final String CLAIMS = "claims";
  private static final String ALIAS = "resumeAlias";
  private static final String DELETED = "deleted";

  public static Key key(String name) {
    return new Key("accounts", Names.fold(name));
  }

  public static AccountRecord create(long id, String name, String passwordHash) {
    BsonDocument body =
        new BsonDocument("id", new BsonInt64(id))
            .append("name", new BsonString(name))
            .append(PASSWORD, new BsonString(passwordHash))
            .append(CHARACTERS, new BsonArray());
    return new AccountRecord(Document.create(key(name), body));
  }

  public long id() {
    return document.body().getNumber("id").longValue();
  }

  public String name() {
    return document.body().getString("name").getValue();
  }

  public Optional<Ban> ban(Instant now) {
    return Optional.ofNullable(document.body().getDocument(BAN, null))
        .map(Ban::fromStored)
        .filter(ban -> ban.holdsAt(now));
  }

  public void refuseIfBanned(Instant now) {
    Optional<Ban> ban = ban(now);
    if (ban.isPresent()) {
      throw new Refusal(ErrorCode.BANNED, ban.get().text());
    }
  }

  /** Takes the account from its session, and voids the resume token. */
  public Write.Update kicked(Optional<Ban> ban) {
    BsonDocument body = document.body().clone();
    body.remove(RESUME);
    ban.ifPresent(given -> body.append(BAN, given.toStored()));
    return document.handTo(0, body);
  }

  public Write.Update unbanned() {
    BsonDocument body = document.body().clone();
    body.remove(BAN);
    return document.save(body);
  }

  public Account account() {
    return new Account(name());
  }

  /** Empty if it has no password. */
  public String passwordHash() {
    return document.body().getString(PASSWORD).getValue();
  }

  /** How often the password has been changed. A Gate's key is good for one version. */
  public long passwordVersion() {
    return document.body().getNumber(PASSWORD_VERSION, new BsonInt64(0)).longValue();
  }

  /** With another password, which a write must still store. */
  public AccountRecord withPassword(String hash) {
    return edited(
        body ->
            body.append(PASSWORD, new BsonString(hash))
                .append(PASSWORD_VERSION, new BsonInt64(passwordVersion() + 1)));
  }

  /** Stores another hash of the same password. */
  public Write.Update rehashed(String hash) {
    return edited(body -> body.append(PASSWORD, new BsonString(hash))).saved();
  }

  /** Whether it has a password, and no login hook has taken it over. */
  public boolean isPasswordAccount() {
    return !passwordHash().isEmpty() && !document.body().containsKey(ADOPTED);
  }

  public Write.Update adopted() {
    return edited(body -> body.append(ADOPTED, BsonBoolean.TRUE)).saved();
  }

  public Map<String, String> claims() {
    return document.body().getArray(CLAIMS, new BsonArray()).stream()
        .map(BsonValue::asDocument)
        .collect(
            Collectors.toUnmodifiableMap(
                claim -> claim.getString("key").getValue(),
                claim -> claim.getString("value").getValue()));
  }

  /** They are a list, so that no foreign text becomes a field's name. */
  public AccountRecord withClaims(Map<String, String> claims) {
    BsonArray stored = new BsonArray();
    claims.forEach(
        (key, value) ->
            stored.add(
                new BsonDocument("key", new BsonString(key))
                    .append("value", new BsonString(value))));
    return withOptional(CLAIMS, stored, !claims.isEmpty());
  }

  /** The hash of the resume token that has a {@linkplain ResumeTokens#aliasKey document}. */
  public Optional<String> resumeAlias() {
    return Optional.ofNullable(document.body().getString(ALIAS, null)).map(BsonString::getValue);
  }

  /** Empty for none. */
  public AccountRecord withResumeAlias(String tokenHash) {
    return withOptional(ALIAS, new BsonString(tokenHash), !tokenHash.isEmpty());
  }

  /** The protocol level of the client that holds the resume token. */
  public int resumeLevel() {
    return document
        .body()
        .getDocument(RESUME, new BsonDocument())
        .getNumber("level", new BsonInt32(1))
        .intValue();
  }

  /** Its deleted characters that can still be restored. */
  public List<UnitId> deleted() {
    return document.body().getArray(DELETED, new BsonArray()).stream()
        .map(id -> new UnitId(id.asNumber().longValue()))
        .toList();
  }

  public AccountRecord withDeleted(UnitId character, boolean isDeleted) {
    BsonArray ids = document.body().getArray(DELETED, new BsonArray()).clone();
    ids.removeIf(id -> id.asNumber().longValue() == character.value());
    if (isDeleted) {
      ids.add(new BsonInt64(character.value()));
    }
    return withOptional(DELETED, ids, !ids.isEmpty());
  }

  public Write.Update renaming(UnitId character, String name) {
    BsonDocument body = document.body().clone();
    body.getArray(CHARACTERS).stream()
        .map(BsonValue::asDocument)
        .filter(each -> each.getNumber("id").longValue() == character.value())
        .forEach(each -> each.append("name", new BsonString(name)));
    return document.save(body);
  }

  /** Stores it as it is here, with the same session. */
  public Write.Update saved() {
    return document.save(document.body());
  }

  public List<CharacterSummary> characters() {
    return document.body().getArray(CHARACTERS).stream()
        .map(BsonValue::asDocument)
        .map(
            each ->
                CharacterSummary.newBuilder()
                    .setId(each.getNumber("id").longValue())
                    .setName(each.getString("name").getValue())
                    .setClassId(each.getNumber("class").intValue())
                    .build())
        .toList();
  }

  /** The one that was played last, which alone can still be in the world. */
  public Optional<UnitId> lastCharacter() {
    return Optional.ofNullable(document.body().get(LAST_CHARACTER))
        .map(id -> new UnitId(id.asNumber().longValue()));
  }

  public boolean canResumeWith(String tokenHash, Instant now) {
    BsonDocument resume = document.body().getDocument(RESUME, null);
    return resume != null
        && resume.getString("token").getValue().equals(tokenHash)
        && resume.getDateTime("until").getValue() > now.toEpochMilli();
  }

  /** The epoch of the login by password that its resume token goes back to. */
  public long firstLoginEpoch() {
    return document
        .body()
        .getDocument(RESUME, new BsonDocument())
        .getNumber(FIRST_LOGIN, new BsonInt64(document.epoch()))
        .longValue();
  }

  /**
   * Gives the account to a session, and voids the former token. The new one's hash may be empty.
   */
  public Write.Update claimedBy(
      long session, String tokenHash, long firstLoginEpoch, int level, Instant now) {
    BsonDocument body = document.body().clone();
    body.remove(RESUME);
    if (!tokenHash.isEmpty()) {
      BsonDateTime until = new BsonDateTime(now.plus(ResumeTokens.LIFETIME).toEpochMilli());
      body.append(
          RESUME,
          new BsonDocument("token", new BsonString(tokenHash))
              .append("until", until)
              .append("level", new BsonInt32(level))
              .append(FIRST_LOGIN, new BsonInt64(firstLoginEpoch)));
    }
    return document.handTo(session, body);
  }

  public Write.Update adding(CharacterSummary character) {
    BsonDocument body = document.body().clone();
    body.getArray(CHARACTERS)
        .add(
            new BsonDocument("id", new BsonInt64(character.getId()))
                .append("name", new BsonString(character.getName()))
                .append("class", new BsonInt32(character.getClassId())));
    return document.save(body);
  }

  public Write.Update removing(UnitId character) {
    BsonDocument body = document.body().clone();
    body.getArray(CHARACTERS)
        .removeIf(each -> each.asDocument().getNumber("id").longValue() == character.value());
    body.remove(LAST_CHARACTER, new BsonInt64(character.value()));
    return document.save(body);
  }

  public Write.Update playing(UnitId character) {
    return document.save(
        document.body().clone().append(LAST_CHARACTER, new BsonInt64(character.value())));
  }

  private AccountRecord withOptional(String field, BsonValue value, boolean isPresent) {
    return edited(
        body -> {
          body.remove(field);
          return isPresent ? body.append(field, value) : body;
        });
  }

  private AccountRecord edited(UnaryOperator<BsonDocument> edit) {
    return new AccountRecord(document.withBody(edit.apply(document.body().clone())));
  }
}
