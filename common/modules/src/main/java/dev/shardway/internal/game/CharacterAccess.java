package dev.shardway.internal.game;

import com.google.protobuf.Message;
import dev.shardway.game.Characters;
import dev.shardway.game.Exchange;
import dev.shardway.game.JobProgress;
import dev.shardway.game.Records;
import dev.shardway.game.Refusal;
import dev.shardway.game.State;
import dev.shardway.game.UnitId;
import dev.shardway.internal.characters.Registry;
import dev.shardway.internal.custody.AuditLog;
import dev.shardway.internal.custody.Loan;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Chore;
import dev.shardway.internal.records.JobRecord;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Documents;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.bson.BsonDocument;

/** What an actor can do to any character, in the world or not. */
record CharacterAccess(GameActor actor) implements Characters {
  private static final int MAX_ONLINE = 1000;
  private static final int MAX_JOB_BYTES = 64 << 10;
  private static final Duration PATIENCE = Duration.ofSeconds(6);

  /** A transfer's hand-over has come by now, if it ever will. */
  private static final Duration HAND_OVER = Duration.ofSeconds(3);

  private static final Duration RETRY = Duration.ofMillis(40);

  @Override
  public Optional<UnitId> find(String name) {
    return NameSearch.find(actor, name, CharacterRecord::nameKey)
        .map(CharacterRecord::idIn)
        .filter(this::isLiving);
  }

  @Override
  public Set<UnitId> online(Collection<UnitId> characters) {
    if (characters.size() > MAX_ONLINE) {
      throw new IllegalArgumentException("one call asks about up to " + MAX_ONLINE + " characters");
    }
    return actor.waitFor(() -> actor.await(registry().online(Set.copyOf(characters))));
  }

  /** Its unit holds still meanwhile, as for an exchange, and so takes the new name on. */
  @Override
  public void rename(UnitId character, String wanted) {
    actor.waitUntilDone(
        () -> {
          String name = actor.await(registry().checkName(wanted));
          actor.lender().during(() -> giveName(character, name));
        });
  }

  @Override
  public JobProgress changeAll(String key, Message job) {
    return actor.waitFor(() -> startJob(key, job));
  }

  @Override
  public State read(UnitId character) {
    return actor.waitFor(
        () -> new Draft(actor, actor.custody().readCharacter(actor, character)).sealed());
  }

  @Override
  public boolean change(String key, UnitId character, Consumer<State> change) {
    return Drafts.exchange(
        actor, key, List.of(character), parties -> change.accept(parties.of(character)));
  }

  @Override
  public boolean exchange(
      String key, UnitId first, UnitId second, BiConsumer<State, State> change) {
    return Drafts.exchange(
        actor,
        key,
        List.of(first, second),
        parties -> change.accept(parties.of(first), parties.of(second)));
  }

  @Override
  public Records.Page<Exchange.Audit> history(UnitId character, String cursor, int size) {
    return Pages.read(
        actor,
        Pages.after(AuditLog.of(character), cursor),
        size,
        entry -> {
          BsonDocument change = AuditLog.changeTo(character, entry);
          return new Exchange.Audit(
              AuditLog.timeOf(entry),
              AuditLog.makerOf(entry),
              new Draft(actor, change.getDocument(AuditLog.BEFORE)).sealed(),
              new Draft(actor, change.getDocument(AuditLog.AFTER)).sealed());
        });
  }

  /** Whether it exists, and is not deleted. */
  private boolean isLiving(UnitId character) {
    return actor
        .askStore(store -> store.read(CharacterRecord.key(character)))
        .map(CharacterRecord::new)
        .filter(found -> !found.isDeleted())
        .isPresent();
  }

  private boolean giveName(UnitId character, String name) {
    long start = actor.loop().now();
    for (long spent = 0; spent < PATIENCE.toNanos(); spent = actor.loop().now() - start) {
      Optional<Loan> loan = Stake.of(actor, character).borrow(spent > HAND_OVER.toNanos());
      try {
        if (loan.isPresent()
            && actor.await(
                registry()
                    .rename(
                        new CharacterRecord(loan.get().document()), loan.get().write(), name))) {
          return true;
        }
      } finally {
        loan.ifPresent(held -> held.end().run());
      }
      actor.sleep(RETRY);
    }
    throw new Refusal(ErrorCode.UNAVAILABLE, "the character cannot be reached now");
  }

  private JobProgress startJob(String key, Message message) {
    String type = message.getDescriptorForType().getFullName();
    if (actor.edition().office().job(type).isEmpty()) {
      throw new IllegalArgumentException(type + " is no job: give it a step with onEveryCharacter");
    }
    if (message.getSerializedSize() > MAX_JOB_BYTES) {
      throw new IllegalArgumentException("a job's message has up to " + MAX_JOB_BYTES + " bytes");
    }
    while (true) {
      Optional<Document> known = await(store().read(JobRecord.key(key)));
      if (known.isPresent()) {
        return new JobRecord(known.get()).progress();
      }
      JobRecord job =
          JobRecord.create(
              key,
              message,
              await(store().next(CharacterRecord.IDS)),
              actor.strand().clock().instant());
      if (await(
          store().commit(List.of(new Write.Insert(job.document()), job.chore(Chore.AT_ONCE))))) {
        registry().wakeChores();
        return job.progress();
      }
    }
  }

  private Registry registry() {
    return actor.routes().registry();
  }

  private Documents store() {
    return actor.custody().store();
  }

  private <T> T await(CompletableFuture<T> operation) {
    return actor.custody().await(actor, operation);
  }
}
