package dev.shardway.internal.custody;

import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.StoreException;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.bson.BsonDocument;

/**
 * Makes one exchange, which its actor waits for: borrows each party's document, and commits their
 * next versions with an audit record. That record's key is unique, so it is made once.
 */
public final class Transaction {
  private static final int MAX_KEY = 256;
  private static final int MAX_PARTIES = 8;

  /** A transfer's hand-over has come by now, if it ever will. */
  private static final Duration HAND_OVER = Duration.ofSeconds(3);

  /** One document of an exchange. */
  public interface Party {
    Key key();

    /** Whether an actor may own it, who then holds still for as long as it is borrowed. */
    boolean hasOwner();

    /**
     * It waits. Empty if the document is between two owners.
     *
     * @param insist whether a scene that owns a character, and never received it, is to load it
     */
    Optional<Loan> borrow(boolean insist);
  }

  /** What becomes of one party, and what the audit record says of that. */
  public record Entry(Write write, BsonDocument audit) {}

  /** From the parties as they are to an entry for each. */
  public interface Change {
    List<Entry> apply(Map<Key, Loan> loans);
  }

  private enum Result {
    MADE,
    MADE_BEFORE,
    TRY_AGAIN
  }

  private final Actor actor;
  private final Custody custody;
  private final Key audit;
  private final List<Party> parties;
  private final Change change;

  /** Tells this caller's audit record from a rival's. All tries share it: any may apply late. */
  private final String token = UUID.randomUUID().toString();

  private boolean isInDoubt;

  public Transaction(
      Actor actor, Custody custody, String key, List<? extends Party> parties, Change change) {
    if (key.isEmpty() || key.length() > MAX_KEY) {
      throw new IllegalArgumentException("an exchange's key has 1 to " + MAX_KEY + " characters");
    }
    if (parties.isEmpty() || parties.size() > MAX_PARTIES) {
      throw new IllegalArgumentException(
          "an exchange has 1 to " + MAX_PARTIES + " parties, not " + parties.size());
    }
    Set<Key> keys = new HashSet<>();
    for (Party party : parties) {
      if (!keys.add(party.key())) {
        throw new IllegalArgumentException(
            "an exchange needs different parties, and has " + party.key() + " twice");
      }
    }
    this.actor = actor;
    this.custody = custody;
    this.change = change;
    // In one order for everybody, so that two exchanges do not each hold what the other needs.
    // Characters come before the scenes and services that they call. What has no owner is read
    // last, which leaves others the least time to change it.
    this.parties =
        parties.stream()
            .<Party>map(party -> party)
            .sorted(
                Comparator.comparing((Party party) -> !party.hasOwner())
                    .thenComparing(party -> party.key().toString()))
            .toList();
    audit = AuditLog.keyOf(key);
  }

  /** Returns false if another call has made it. */
  public boolean make() {
    Retries retries = new Retries(actor);
    try {
      do {
        Result result = attempt(retries.spent().compareTo(HAND_OVER) > 0);
        if (result != Result.TRY_AGAIN) {
          return result == Result.MADE;
        }
      } while (retries.pause());
      Refusal unreachable =
          new Refusal(ErrorCode.UNAVAILABLE, "a party cannot be reached now, or keeps changing");
      return recorded().orElseThrow(() -> unreachable) == Result.MADE;
    } catch (RuntimeException e) {
      throw isInDoubt
          ? new Refusal(ErrorCode.CALL_FAILED_VALUE, "the change may have been made", e)
          : e;
    }
  }

  private Result attempt(boolean insist) {
    List<Loan> taken = new ArrayList<>();
    try {
      Map<Key, Loan> loans = new HashMap<>();
      for (Party party : parties) {
        Optional<Loan> loan;
        try {
          loan = party.borrow(insist);
        } catch (Refusal refusal) {
          // The party may have been deleted since the key was used.
          return recorded().orElseThrow(() -> refusal);
        }
        if (loan.isEmpty()) {
          return Result.TRY_AGAIN;
        }
        taken.add(loan.get());
        loans.put(party.key(), loan.get());
      }
      // Only now, so that the function never sees what an earlier try has already changed.
      return recorded().orElseGet(() -> commit(change.apply(loans)));
    } finally {
      taken.forEach(loan -> loan.end().run());
    }
  }

  /** Empty if the key is unused. */
  private Optional<Result> recorded() {
    return custody
        .await(actor, custody.store().read(audit))
        .map(entry -> AuditLog.hasToken(entry, token) ? Result.MADE : Result.MADE_BEFORE);
  }

  private Result commit(List<Entry> entries) {
    List<Write> writes = new ArrayList<>(entries.stream().map(Entry::write).toList());
    List<BsonDocument> changes = entries.stream().map(Entry::audit).toList();
    writes.add(
        AuditLog.entry(audit, token, actor.strand().clock().instant(), actor.toString(), changes));
    try {
      return actor.await(custody.store().commit(writes)) ? Result.MADE : Result.TRY_AGAIN;
    } catch (StoreException e) {
      Refusal refusal = custody.refusalFor(e);
      if (StoreFailures.changedNothing(e)) {
        throw refusal;
      }
      isInDoubt = true;
      return Result.TRY_AGAIN;
    }
  }
}
