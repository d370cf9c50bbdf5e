package dev.shardway.internal.custody;

import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.DocumentLimitException;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.NewerFormatException;
import dev.shardway.internal.store.StoreException;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * An actor's hold on a document: a character, a service or a saved scene. Every write is filtered
 * on the epoch of the claim, so a holder that has been replaced can change nothing. The methods
 * that write wait, but for {@link #saveSoon} and {@link #delete}.
 */
public final class Lease {
  public static final String FENCED = "dropped a character or service that another owner had taken";
  public static final long NEVER = Long.MAX_VALUE;

  private static final String UNSAVED = "state could not be saved";
  private static final BsonDocument NO_BODY = new BsonDocument();

  /** A lease, and the body that its next owner is to get. */
  public record Transfer(Lease lease, BsonDocument body) {}

  private final Actor holder;
  private final Custody custody;
  private final SaveLag lag = new SaveLag();

  /** The last version that was sent, without its body, which would fill the old generation. */
  private Document version;

  private @Nullable CompletableFuture<Boolean> writing;
  private Runnable onLost = () -> {};
  private boolean isLost;
  private boolean isBehind;
  private boolean isDoubted;

  /** For a document that already names its owner. */
  public Lease(Actor holder, Custody custody, Document owned) {
    this.holder = holder;
    this.custody = custody;
    version = bare(owned);
  }

  /** Takes a document as it was just read, unless another owner still has it. */
  public static Lease claim(Actor holder, Custody custody, Document stored, InstanceId owner) {
    InstanceId former = new InstanceId(stored.owner());
    if (!former.equals(owner) && !holder.await(custody.owners().isGone(former))) {
      throw new Refusal(ErrorCode.UNAVAILABLE, holder + " has another owner");
    }
    return take(holder, custody, stored.handTo(owner.value(), stored.body()));
  }

  /**
   * An epoch for a new document. It is above any that a deleted document of the same key had, whose
   * owner may only be paused. It waits.
   */
  public static long firstEpoch(Actor maker, Custody custody) {
    return custody.await(maker, custody.store().next("services")) << Integer.SIZE;
  }

  public static Lease create(
      Actor holder, Custody custody, Key key, BsonDocument body, InstanceId owner) {
    long epoch = firstEpoch(holder, custody);
    return take(
        holder, custody, new Write.Insert(new Document(key, epoch, 1, owner.value(), body)));
  }

  /**
   * Saves all and names their new owner, in one write, and returns the documents as written. A
   * write in doubt is repeated until its fate is known. After a refusal the new owner is to get
   * nothing, and each lease is either still held or has been reported lost.
   */
  public static List<Document> handTo(InstanceId owner, List<Transfer> transfers) {
    if (transfers.isEmpty()) {
      return List.of();
    }
    transfers.forEach(transfer -> transfer.lease().finishWriting());
    List<Write> writes =
        transfers.stream()
            .<Write>map(each -> each.lease().version.handTo(owner.value(), each.body()))
            .toList();
    Lease first = transfers.getFirst().lease();
    if (first.commit(writes) || wasCommitted(transfers, writes)) {
      return writes.stream().map(Write::document).toList();
    }
    throw new Refusal(ErrorCode.CALL_FAILED, "a character or scene has another owner");
  }

  /** The listener runs once, ahead of the holder's mail, when another owner is found. */
  public void onLost(Runnable listener) {
    onLost = listener;
  }

  public long epoch() {
    return version.epoch();
  }

  /** Whether the store may lack the last body that was given. */
  public boolean isBehind() {
    return isBehind || writing != null;
  }

  /** If the process was cut off, only a save can tell whether the lease still holds. */
  public void doubt() {
    isDoubted = true;
  }

  /**
   * Since when the store has lacked a change, or {@link #NEVER}. A change counts from the first
   * call that reports it.
   */
  public long unsavedSince(boolean hasChanged) {
    return lag.since(hasChanged, holder.now());
  }

  /** Saves in the background, if there is cause and no save is under way. */
  public void saveSoon(boolean hasChanged, Supplier<BsonDocument> body) {
    if (writing != null || isLost || !(hasChanged || isBehind || isDoubted)) {
      return;
    }
    Write save = nextSave(body.get());
    Runnable saved = lag.confirmation();
    writing =
        custody
            .store()
            .write(save)
            .handleAsync(
                (applied, error) -> {
                  writing = null;
                  if (error != null) {
                    isBehind = true;
                    custody.incidents().count(StoreFailures.FAILED, "" + error.getMessage());
                  } else if (applied) {
                    saved.run();
                  } else {
                    lose();
                  }
                  return true;
                },
                holder.strand());
  }

  /** Returns once the body is durable, and otherwise refuses. */
  public void save(BsonDocument body) {
    Write save = nextSave(body);
    Runnable saved = lag.confirmation();
    try {
      if (!holder.await(custody.store().write(save))) {
        throw lose();
      }
      saved.run();
    } catch (StoreException e) {
      isBehind = true;
      custody.report(e);
      throw new Refusal(ErrorCode.CALL_FAILED_VALUE, "the change may not be saved yet", e);
    }
  }

  /**
   * Waits for a background save. If a later write overtook that save, the store would refuse it,
   * and the refusal would be taken for the loss of the lease.
   */
  public void finishWriting() {
    if (writing != null) {
      holder.await(writing);
    }
  }

  /** The version on which a borrower may write the next. {@link #takeBack} must follow. */
  public Document lend(BsonDocument body) {
    return version.withBody(body);
  }

  /** Ends a {@link Loan}, and returns the next revision's body: the lent one or the borrower's. */
  public BsonDocument takeBack(BsonDocument lent) {
    Write save = nextSave(lent);
    Runnable saved = lag.confirmation();
    BsonDocument stored = settle(save).orElseThrow(this::lose).body();
    saved.run();
    return stored;
  }

  /** Saves and names no owner, trying until the store answers. Returns whether that applied. */
  public boolean release(BsonDocument body) {
    finishWriting();
    isBehind = false;
    // An exchange that took this owner for dead leaves the same epoch and no owner, so only the
    // body tells whose write applied.
    Optional<Document> released =
        settle(version.handTo(0, body)).filter(stored -> stored.body().equals(body));
    released.ifPresent(stored -> version = bare(stored));
    return released.isPresent();
  }

  /** For a holder whose copy the store has moved on from. It counts as lost. */
  public void giveUp() {
    lose();
  }

  /** Removes the document, unless it has changed since this lease last wrote it. */
  public void delete() {
    custody
        .store()
        .write(new Write.Delete(version))
        .exceptionally(
            error -> {
              custody.incidents().count(StoreFailures.FAILED, "" + error.getMessage());
              return false;
            });
  }

  private static Lease take(Actor holder, Custody custody, Write claim) {
    if (!custody.await(holder, custody.store().write(claim))) {
      throw new Refusal(ErrorCode.UNAVAILABLE, holder + " changed meanwhile");
    }
    return new Lease(holder, custody, claim.document());
  }

  /** Refuses if nothing was sent. False may also mean that an earlier try applied. */
  private boolean commit(List<Write> writes) {
    for (boolean isInDoubt = false; ; isInDoubt = true) {
      try {
        return holder.await(custody.store().commit(writes));
      } catch (StoreException e) {
        Refusal refusal = custody.refusalFor(e);
        if (!isInDoubt && StoreFailures.changedNothing(e)) {
          throw refusal;
        }
        holder.sleep(Custody.RETRY);
      }
    }
  }

  /**
   * The write was atomic, so it applied if any document is as it wrote it, and none is as before.
   * Otherwise the leases that have moved on are lost.
   */
  private static boolean wasCommitted(List<Transfer> transfers, List<Write> writes) {
    List<Lease> taken = new ArrayList<>();
    boolean isAnyAsWritten = false;
    for (int i = 0; i < writes.size(); i++) {
      Lease lease = transfers.get(i).lease();
      Document written = writes.get(i).document();
      Optional<Document> found = lease.custody.readPatiently(lease.holder, written.key());
      isAnyAsWritten |= found.filter(stored -> Custody.hasSameOwner(stored, written)).isPresent();
      if (found.filter(stored -> Custody.hasSameOwner(stored, lease.version)).isEmpty()) {
        taken.add(lease);
      }
    }
    if (isAnyAsWritten && taken.size() == writes.size()) {
      return true;
    }
    taken.forEach(Lease::lose);
    return false;
  }

  /** Repeats a write, which is safe as it applies at most once, until its fate is known. */
  private Optional<Document> settle(Write write) {
    Document wanted = write.document();
    while (true) {
      try {
        return holder.await(custody.store().write(write))
            ? Optional.of(wanted)
            : custody
                .readPatiently(holder, wanted.key())
                .filter(found -> Custody.hasSameOwner(found, wanted));
      } catch (NewerFormatException | DocumentLimitException e) {
        custody.incidents().count(UNSAVED, holder + ": " + e.getMessage());
        isBehind = true;
        return Optional.empty();
      } catch (StoreException e) {
        custody.report(e);
        holder.sleep(Custody.RETRY);
      }
    }
  }

  private Write nextSave(BsonDocument body) {
    Write save = version.save(body);
    version = bare(save.document());
    lag.copy(holder.now());
    isBehind = false;
    isDoubted = false;
    return save;
  }

  private Refusal lose() {
    if (!isLost) {
      isLost = true;
      custody.incidents().count(FENCED, holder.toString());
      holder.beforeMail(onLost);
    }
    return new Refusal(ErrorCode.CALL_FAILED, holder + " has another owner");
  }

  private static Document bare(Document of) {
    return of.withBody(NO_BODY);
  }
}
