package dev.shardway.internal.custody;

import dev.shardway.game.Account;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.AccountState;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Documents;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.NewerFormatException;
import dev.shardway.internal.store.StoreException;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What an actor needs to own documents. The methods that take an actor wait. */
public record Custody(Documents store, Owners owners, Incidents incidents) {
  static final Duration RETRY = Duration.ofMillis(250);

  /** Throws a refusal if the store fails. */
  public <T> T await(Actor actor, CompletableFuture<T> operation) {
    try {
      return actor.await(operation);
    } catch (StoreException e) {
      throw refusalFor(e);
    }
  }

  /** Sends a write that must not be repeated, and returns whether it applied. */
  public boolean writeOnce(Actor actor, Write write) {
    try {
      return actor.await(store.write(write));
    } catch (StoreException e) {
      Refusal refusal = refusalFor(e);
      throw StoreFailures.changedNothing(e)
          ? refusal
          : new Refusal(ErrorCode.CALL_FAILED_VALUE, "the change may have been made", e);
    }
  }

  /**
   * Checks that the store takes a write. A commit in doubt freezes its players, so a move that no
   * player asked for does this first. For any thread.
   */
  public CompletableFuture<Long> tryWriting() {
    return store.next("moves");
  }

  /** A deleted one is refused, also while it can be restored. */
  public CharacterRecord readCharacter(Actor actor, UnitId character) {
    CharacterRecord found = readEvenIfDeleted(actor, character);
    if (found.isDeleted()) {
      throw new Refusal(ErrorCode.NO_SUCH_CHARACTER, "character " + character + " is deleted");
    }
    return found;
  }

  public CharacterRecord readEvenIfDeleted(Actor actor, UnitId character) {
    return await(actor, store.read(CharacterRecord.key(character)))
        .map(CharacterRecord::new)
        .orElseThrow(
            () -> new Refusal(ErrorCode.NO_SUCH_CHARACTER, "there is no character " + character));
  }

  public AccountRecord readAccount(Actor actor, Account account) {
    return await(actor, store.read(AccountRecord.key(account.name())))
        .map(AccountRecord::new)
        .orElseThrow(() -> new Refusal(ErrorCode.BAD_REQUEST, "there is no account " + account));
  }

  /** What an exchange borrows of an account: nobody owns it, so there is nothing to give back. */
  public AccountState readAccountState(Actor actor, Account account) {
    Optional<Document> stored = await(actor, store.read(AccountState.key(account)));
    if (stored.isEmpty()) {
      readAccount(actor, account);
    }
    return AccountState.of(account, stored);
  }

  /**
   * Whether nobody has taken the document since it was written, however long that takes to tell.
   */
  public boolean isStillOwned(Actor actor, Document written) {
    return readPatiently(actor, written.key())
        .filter(found -> hasSameOwner(found, written))
        .isPresent();
  }

  /** Counts and logs a failure that nobody is refused for. */
  void report(StoreException failure) {
    var _ = refusalFor(failure);
  }

  /** Also counts and logs the failure. */
  Refusal refusalFor(StoreException failure) {
    return StoreFailures.refusalFor(failure, incidents);
  }

  /** Tries until the store answers. What only a newer build can read counts as missing. */
  Optional<Document> readPatiently(Actor actor, Key key) {
    while (true) {
      try {
        return actor.await(store.read(key));
      } catch (StoreException e) {
        report(e);
        if (e instanceof NewerFormatException) {
          return Optional.empty();
        }
        actor.sleep(RETRY);
      }
    }
  }

  static boolean hasSameOwner(Document one, Document other) {
    return one.epoch() == other.epoch() && one.owner() == other.owner();
  }
}
