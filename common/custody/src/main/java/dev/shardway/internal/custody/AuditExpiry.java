package dev.shardway.internal.custody;

import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Documents;
import dev.shardway.internal.store.IndexNotReadyException;
import dev.shardway.internal.store.Range;
import dev.shardway.internal.store.StoreException;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Takes the details out of old audit records. Each Map has one, and they may overlap. */
public final class AuditExpiry extends Actor {
  private static final Duration PERIOD = Duration.ofMinutes(1);
  private static final int STEP = 100;

  private final Custody custody;
  private final Duration retention;

  /** On the strand's loop. Its clock is the one that dates the records. */
  public AuditExpiry(Strand strand, Custody custody, Duration retention) {
    super(strand);
    this.custody = custody;
    this.retention = retention;
    var _ = custody.store().queries().build(AuditLog.BY_AGE);
    start();
    sweepSoon();
  }

  private void sweepSoon() {
    after(PERIOD, () -> laterWaiting(this::sweep));
  }

  private void sweep() {
    Documents store = custody.store();
    Range old = AuditLog.detailedUpTo(strand().clock().instant().minus(retention));
    try {
      List<Document> step = await(store.queries().find(old, STEP));
      while (!step.isEmpty()) {
        await(
            CompletableFuture.allOf(
                step.stream()
                    .map(entry -> store.write(AuditLog.withoutDetails(entry)))
                    .toArray(CompletableFuture<?>[]::new)));
        step = await(store.queries().find(old.after(old.cursorAt(step.getLast())), STEP));
      }
    } catch (IndexNotReadyException _) {
      // Its build goes on, and reports its own failures.
    } catch (StoreException e) {
      custody.report(e);
    } finally {
      sweepSoon();
    }
  }

  @Override
  protected void receive(Envelope post) {
    throw new Refusal(ErrorCode.BAD_REQUEST, "the audit's expiry takes no messages");
  }
}
