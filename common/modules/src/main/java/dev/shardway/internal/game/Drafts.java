package dev.shardway.internal.game;

import com.google.protobuf.Message;
import dev.shardway.game.Exchange;
import dev.shardway.game.Records;
import dev.shardway.game.State;
import dev.shardway.internal.custody.AuditLog;
import dev.shardway.internal.custody.Loan;
import dev.shardway.internal.custody.Transaction;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.bson.BsonDocument;

/** The copies that one try of an exchange works on, and the writes that come of them. */
final class Drafts implements Exchange {
  private static final String COMPONENTS = "components";

  private final GameActor actor;
  private final List<Stake> stakes;
  private final Map<Key, Loan> loans;
  private final Map<Key, Draft> holders = new HashMap<>();

  /** The bodies of those that exist. */
  private final Map<Key, BsonDocument> records = new HashMap<>();

  private boolean isOver;

  private Drafts(GameActor actor, List<Stake> stakes, Map<Key, Loan> loans) {
    this.actor = actor;
    this.stakes = stakes;
    this.loans = loans;
    for (Stake stake : stakes) {
      Loan loan = loanOf(stake);
      if (!(stake.party() instanceof Records.At)) {
        holders.put(stake.key(), new Draft(actor, componentsIn(loan.document())));
      } else if (loan.exists()) {
        records.put(stake.key(), loan.document().body());
      }
    }
  }

  /** See {@link dev.shardway.game.Actor#exchange}. Each try has drafts of its own. */
  static boolean exchange(
      GameActor actor, String key, List<? extends Party> parties, Consumer<Exchange> change) {
    List<Stake> stakes = parties.stream().map(party -> Stake.of(actor, party)).toList();
    Transaction.Change onDrafts =
        loans -> {
          Drafts drafts = new Drafts(actor, stakes, loans);
          Waiting.without(() -> change.accept(drafts));
          return drafts.finish();
        };
    Transaction transaction = new Transaction(actor, actor.custody(), key, stakes, onDrafts);
    return actor.waitFor(() -> actor.lender().during(transaction::make));
  }

  @Override
  public State of(Party holder) {
    Draft draft = holders.get(keyOf(holder));
    if (draft == null) {
      throw new IllegalArgumentException(holder + " is a record, which has no components: use get");
    }
    return draft;
  }

  @Override
  public <T extends Message> Optional<T> get(Records.At<T> record) {
    RecordType<T> type = actor.edition().resolve(record.records());
    return Optional.ofNullable(records.get(keyOf(record)))
        .map(body -> actor.readable(() -> type.decode(body)));
  }

  @Override
  public <T extends Message> void set(Records.At<T> record, T value) {
    records.put(keyOf(record), actor.edition().resolve(record.records()).encode(value));
  }

  @Override
  public void delete(Records.At<?> record) {
    records.remove(keyOf(record));
  }

  /** Even an unchanged party is written, so that the commit fails if another has changed it. */
  private List<Transaction.Entry> finish() {
    isOver = true;
    return stakes.stream()
        .map(stake -> holders.containsKey(stake.key()) ? ofHolder(stake) : ofRecord(stake))
        .toList();
  }

  private Transaction.Entry ofHolder(Stake stake) {
    Loan loan = loanOf(stake);
    BsonDocument before = componentsIn(loan.document());
    BsonDocument after = Objects.requireNonNull(holders.get(stake.key())).sealed().toStored();
    BsonDocument body = new BsonDocument();
    body.putAll(loan.document().body());
    return new Transaction.Entry(
        loan.write().apply(body.append(COMPONENTS, after)),
        stake
            .label()
            .append(AuditLog.BEFORE, differing(before, after))
            .append(AuditLog.AFTER, differing(after, before)));
  }

  private Transaction.Entry ofRecord(Stake stake) {
    Loan loan = loanOf(stake);
    BsonDocument audit = stake.label();
    if (loan.exists()) {
      audit.append(AuditLog.BEFORE, loan.document().body());
    }
    BsonDocument after = records.get(stake.key());
    if (after != null) {
      return new Transaction.Entry(loan.write().apply(after), audit.append(AuditLog.AFTER, after));
    }
    Document read = loan.document();
    return new Transaction.Entry(
        loan.exists() ? new Write.Delete(read) : new Write.Absent(read), audit);
  }

  private Key keyOf(Party party) {
    actor.strand().checkHeld();
    if (isOver) {
      throw new IllegalStateException("the exchange's function has returned");
    }
    Key key = Stake.of(actor, party).key();
    if (!loans.containsKey(key)) {
      throw new IllegalArgumentException(party + " is not among this exchange's parties");
    }
    return key;
  }

  private Loan loanOf(Stake stake) {
    return Objects.requireNonNull(loans.get(stake.key()));
  }

  private static BsonDocument componentsIn(Document document) {
    return document.body().getDocument(COMPONENTS, new BsonDocument());
  }

  private static BsonDocument differing(BsonDocument components, BsonDocument from) {
    BsonDocument differing = new BsonDocument();
    components.forEach(
        (name, value) -> {
          if (!value.equals(from.get(name))) {
            differing.put(name, value);
          }
        });
    return differing;
  }
}
