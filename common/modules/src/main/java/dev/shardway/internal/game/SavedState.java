package dev.shardway.internal.game;

import com.google.protobuf.ByteString;
import dev.shardway.game.Component;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.custody.Custody;
import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.custody.Loan;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.proto.PackedMessage;
import dev.shardway.internal.proto.ScheduledMessage;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonArray;
import org.bson.BsonBinary;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** The document of a service or a saved scene: its saved components, and its scheduled messages. */
public final class SavedState {
  private static final String COMPONENTS = "components";
  private static final String SCHEDULED = "scheduled";

  private static final int MAX_CLAIMS = 5;

  private final GameActor actor;
  private final Components components;
  private final Lease lease;

  /** A scene's often concern its entities, which are not saved. */
  private boolean savesSchedule;

  private long savedChanges;

  /** Completes at the end of the loan that is under way. */
  private @Nullable CompletableFuture<Boolean> loan;

  /** A loan ended, and this copy could not follow the store. It is never saved again. */
  private boolean isStale;

  /** For a document that the actor has been handed. */
  public SavedState(GameActor actor, Components components, Lease lease) {
    this.actor = actor;
    this.components = components;
    this.lease = lease;
  }

  /** Claims the document, or makes it. It waits. */
  public static SavedState claim(
      GameActor actor, Key key, InstanceId owner, boolean savesSchedule) {
    Custody custody = actor.custody();
    Optional<Document> stored = custody.await(actor, custody.store().read(key));
    for (int tries = 1; ; tries++) {
      try {
        return claim(actor, key, stored, owner, savesSchedule);
      } catch (Refusal refusal) {
        // Exchanges write a document that has no owner, and one may have come in between.
        Optional<Document> now = custody.await(actor, custody.store().read(key));
        if (tries == MAX_CLAIMS
            || now.equals(stored)
            || now.filter(each -> each.owner() == 0).isEmpty()) {
          throw refusal;
        }
        stored = now;
      }
    }
  }

  private static SavedState claim(
      GameActor actor,
      Key key,
      Optional<Document> stored,
      InstanceId owner,
      boolean savesSchedule) {
    Custody custody = actor.custody();
    BsonDocument body =
        stored
            .map(Document::body)
            .orElseGet(() -> new BsonDocument(COMPONENTS, new BsonDocument()));
    // Before the claim, so that a build which cannot read the document leaves it as it was.
    Components components = actor.readComponents(body.getDocument(COMPONENTS));
    Lease lease =
        stored.isPresent()
            ? Lease.claim(actor, custody, stored.get(), owner)
            : Lease.create(actor, custody, key, body, owner);
    SavedState state = new SavedState(actor, components, lease);
    if (savesSchedule) {
      state.restoreSchedule(body.getArray(SCHEDULED, new BsonArray()));
    }
    return state;
  }

  public Components components() {
    return components;
  }

  public Lease lease() {
    return lease;
  }

  /** Whether the store may lack something. */
  public boolean isUnsaved() {
    return hasChanged() || lease.isBehind();
  }

  public void autosave() {
    if (!isFrozen()) {
      lease.saveSoon(hasChanged(), this::toStored);
    }
  }

  /** Whether a change to a saved component would be lost. */
  public boolean isFrozen() {
    return loan != null || isStale;
  }

  /** Throws if {@link #isFrozen}, and the component is a saved one. */
  public void checkChangeable(Component<?> component) {
    if (isFrozen() && component.isSaved()) {
      throw new IllegalStateException(
          actor + " is busy with an exchange, so its saved components cannot be changed");
    }
  }

  /** Runs the code at the end of the loan that is under way, and returns whether there is one. */
  public boolean deferPastLoan(Runnable code) {
    if (loan != null) {
      var _ = loan.thenRun(() -> actor.guard("the end of a loan", code));
    }
    return loan != null;
  }

  /** It waits, as does the loan's end, at which the holder takes on what was stored. */
  public Loan lend(Holder holder) {
    refuseIfFrozen();
    CompletableFuture<Boolean> ended = new CompletableFuture<>();
    loan = ended;
    lease.finishWriting();
    Document lent;
    try {
      lent = lease.lend(toStored());
    } catch (RuntimeException e) {
      loan = null;
      ended.complete(true);
      throw e;
    }
    return new Loan(
        lent,
        lent::save,
        () -> {
          Optional<Components> changed = takeBack(lent.body());
          loan = null;
          changed.ifPresent(holder::takeStored);
          ended.complete(true);
        });
  }

  private Optional<Components> takeBack(BsonDocument lent) {
    try {
      BsonDocument stored = lease.takeBack(lent);
      return stored == lent
          ? Optional.empty()
          : Optional.of(actor.readComponents(stored.getDocument(COMPONENTS)));
    } catch (Refusal _) {
      // Both causes have been counted. The owner ends, and its successor reads the store.
      isStale = true;
      lease.giveUp();
      return Optional.empty();
    }
  }

  private void refuseIfFrozen() {
    if (isFrozen()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, actor + " is busy with an exchange");
    }
  }

  /** Waits until the store has it, or refuses. */
  public void save() {
    refuseIfFrozen();
    lease.save(toStored());
  }

  /**
   * Waits until the store has every change, or has refused it. An unchanged document is left as it
   * is, since anyone may take it from an owner that has stopped. An empty one goes.
   */
  public void release() {
    if (loan != null) {
      actor.await(loan);
    }
    boolean isSaved = !isStale && (!isUnsaved() || lease.release(toStored()));
    if (isSaved && !components.hasAnySaved() && (!savesSchedule || actor.schedule().isEmpty())) {
      lease.delete();
    }
  }

  /** The body as it is now, for a write that may never be made. It refuses during a loan. */
  public BsonDocument copy() {
    refuseIfFrozen();
    return bodyWith(components.copyOfSaved());
  }

  private boolean hasChanged() {
    return components.isDirty() || (savesSchedule && actor.schedule().changes() != savedChanges);
  }

  private BsonDocument toStored() {
    savedChanges = actor.schedule().changes();
    return bodyWith(components.toStored());
  }

  private BsonDocument bodyWith(BsonDocument saved) {
    BsonDocument body = new BsonDocument(COMPONENTS, saved);
    if (!savesSchedule || actor.schedule().isEmpty()) {
      return body;
    }
    Instant now = actor.strand().clock().instant();
    BsonArray scheduled = new BsonArray();
    for (ScheduledMessage each : actor.schedule().pack()) {
      scheduled.add(
          new BsonDocument(
                  "due", new BsonDateTime(now.plusNanos(each.getDelayNanos()).toEpochMilli()))
              .append("opcode", new BsonInt32(each.getMessage().getOpcode()))
              .append("body", new BsonBinary(each.getMessage().getBody().toByteArray())));
    }
    return body.append(SCHEDULED, scheduled);
  }

  private void restoreSchedule(BsonArray stored) {
    Instant now = actor.strand().clock().instant();
    List<ScheduledMessage> scheduled = new ArrayList<>();
    for (BsonValue value : stored) {
      BsonDocument each = value.asDocument();
      Instant due = Instant.ofEpochMilli(each.getDateTime("due").getValue());
      scheduled.add(
          ScheduledMessage.newBuilder()
              .setDelayNanos(Duration.between(now, due).toNanos())
              .setMessage(
                  PackedMessage.newBuilder()
                      .setOpcode(each.getNumber("opcode").intValue())
                      .setBody(ByteString.copyFrom(each.getBinary("body").getData())))
              .build());
    }
    actor.schedule().unpack(scheduled);
    savesSchedule = true;
    savedChanges = actor.schedule().changes();
  }
}
