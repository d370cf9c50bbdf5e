package dev.shardway.internal.game;

import dev.shardway.game.Account;
import dev.shardway.game.Address;
import dev.shardway.game.Exchange;
import dev.shardway.game.Records;
import dev.shardway.game.UnitId;
import dev.shardway.internal.custody.AuditLog;
import dev.shardway.internal.custody.Loan;
import dev.shardway.internal.custody.Transaction;
import dev.shardway.internal.directory.Directory;
import dev.shardway.internal.records.AccountState;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.internal.store.Key;
import java.util.Optional;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;

/** A party that a game has named for an exchange, and its document. */
record Stake(GameActor actor, Exchange.Party party, Key key) implements Transaction.Party {
  /** Throws {@link IllegalArgumentException} unless the game stores such a party. */
  static Stake of(GameActor actor, Exchange.Party party) {
    Edition edition = actor.edition();
    Key key =
        switch (party) {
          case UnitId character -> CharacterRecord.key(character);
          case Account account -> AccountState.key(account);
          case Address.OfService service -> keyOf(service, edition);
          case Address.OfScene scene -> keyOf(scene, edition);
          case Records.At<?> record -> edition.resolve(record.records()).keyOf(record.id());
          default -> throw new IllegalArgumentException(party + " cannot be a party");
        };
    return new Stake(actor, party, key);
  }

  @Override
  public boolean hasOwner() {
    return party instanceof Address;
  }

  @Override
  public Optional<Loan> borrow(boolean insist) {
    if (actor.keeps(key)) {
      return Optional.of(actor.lender().lendToItself());
    }
    return switch (party) {
      case UnitId character -> Loans.ofCharacter(actor, character, insist);
      case Account account -> Optional.of(Loans.ofAccount(actor, account));
      case Address address -> Loans.ofSavedState(actor, address, key);
      default -> Optional.of(Loans.ofRecord(actor, key));
    };
  }

  /** How the audit record names it. */
  BsonDocument label() {
    return switch (party) {
      case UnitId character ->
          new BsonDocument(AuditLog.CHARACTER, new BsonInt64(character.value()));
      case Account _ -> new BsonDocument("account", new BsonString(key.id()));
      case Address.OfService _ -> new BsonDocument("service", new BsonString(key.id()));
      case Address.OfScene _ -> new BsonDocument("scene", new BsonString(key.id()));
      default -> new BsonDocument("record", new BsonString(party.toString()));
    };
  }

  private static Key keyOf(Address.OfService service, Edition edition) {
    if (!edition.hosts(service)) {
      throw new IllegalArgumentException("the game hosts no service " + service);
    }
    return Directory.keyOf(service);
  }

  private static Key keyOf(Address.OfScene scene, Edition edition) {
    SceneKey key = SceneKey.of(scene);
    if (!key.isWellFormed() || !edition.sceneRules().isSaved(scene.map())) {
      throw new IllegalArgumentException(key.claim() + " is no saved scene: see Game.scenesOf");
    }
    return key.stored();
  }
}
