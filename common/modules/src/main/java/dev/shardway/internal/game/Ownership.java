package dev.shardway.internal.game;

import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.entity.ComponentException;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.Map_HadScene;
import dev.shardway.internal.proto.Map_HasScene;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.DocumentLimitException;
import dev.shardway.internal.store.NewerFormatException;
import dev.shardway.internal.store.NotAttemptedException;
import dev.shardway.internal.store.StoreException;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * An actor's hold on its document. Every write is filtered on the epoch of the claim, so an actor
 * that has been replaced can change nothing. All but {@link #save} wait.
 */
public final class Ownership {
  public static final String FENCED = "dropped a character or service that another owner had taken";

  private static final Duration RETRY = Duration.ofMillis(250);

  private final GameActor actor;
  private final Components components;
  private final Runnable drop;
  private final Node node;

  /** Its body is the one that was given, for the fields that the actor does not hold itself. */
  private Document document;

  private @Nullable CompletableFuture<Boolean> writing;

  /** {@code drop} ends the actor without saving, once it is known to have been replaced. */
  public Ownership(GameActor actor, Document owned, Components components, Runnable drop) {
    this.actor = actor;
    this.components = components;
    this.drop = drop;
    node = actor.home.node();
    document = owned;
  }

  /** Refuses what this build cannot read. */
  public static Components load(GameActor actor, BsonDocument stored) {
    try {
      return Components.load(actor.edition().components().values(), stored);
    } catch (ComponentException e) {
      actor
          .loop()
          .incidents()
          .count(
              "stored state cannot be loaded", actor.name() + ": " + e.getMessage(), e.getCause());
      throw new Refusal(ErrorCode.STORED_BY_NEWER_BUILD, "this build cannot read what is stored");
    }
  }

  public static CharacterRecord readCharacter(GameActor actor, UnitId character) {
    return awaitOrRefuse(actor, actor.home.node().store().read(CharacterRecord.key(character)))
        .map(CharacterRecord::new)
        .orElseThrow(
            () -> new Refusal(ErrorCode.NO_SUCH_CHARACTER, "there is no character " + character));
  }

  /** Whether the scene's own process says that it has stopped. */
  public static boolean hasStopped(GameActor asker, InstanceId scene) {
    Map_HasScene question = Map_HasScene.newBuilder().setScene(scene.value()).build();
    return asker.call(scene.loop(), question, Map_HadScene.class)
            instanceof Outcome.Replied<Map_HadScene>(var answer)
        && !answer.getRuns();
  }

  public static <T> T awaitOrRefuse(GameActor actor, CompletableFuture<T> operation) {
    try {
      return actor.await(operation);
    } catch (StoreException e) {
      throw actor.home.node().errands().refusalFor(e);
    }
  }

  public Document document() {
    return document;
  }

  public long epoch() {
    return document.epoch();
  }

  public boolean isWriting() {
    return writing != null;
  }

  /** Saves in the background. */
  public void save(BsonDocument body, Runnable saved) {
    writing =
        node.store()
            .write(nextSave(body))
            .handleAsync(
                (applied, error) -> {
                  writing = null;
                  if (error != null) {
                    node.errands().refusalFor(error);
                    components.markDirty();
                  } else if (applied) {
                    saved.run();
                  } else {
                    actor.loop().incidents().count(FENCED, actor.name());
                    actor.laterWaiting(drop);
                  }
                  return true;
                },
                actor.strand());
  }

  /** Returns once the body is durable, and otherwise refuses. */
  public void saveNow(BsonDocument body) {
    try {
      if (actor.await(node.store().write(nextSave(body)))) {
        return;
      }
    } catch (StoreException e) {
      node.errands().refusalFor(e);
      components.markDirty();
      throw new Refusal(ErrorCode.CALL_FAILED, "the change may not be saved yet");
    }
    throw replaced();
  }

  /**
   * A save that a borrower's write overtook would be refused, and taken for the loss of the hold.
   */
  public void finishWriting() {
    if (writing != null) {
      actor.await(writing);
    }
  }

  /**
   * Ends a {@link Loan}: returns the body that the next revision has got, this or the borrower's.
   */
  public BsonDocument takeBack(BsonDocument lent) {
    return settle(nextSave(lent)).orElseThrow(this::replaced).body();
  }

  /** Saves and names no owner, trying until the store answers. Empty if that did not apply. */
  public Optional<Document> release(BsonDocument body) {
    // An exchange that took this owner for dead leaves the same epoch, and no owner, as this would.
    return settle(document.handTo(0, body)).filter(stored -> stored.body().equals(body));
  }

  /**
   * Saves and names the new owner in one write, and returns the document if it is still as written.
   * It throws a refusal if nothing was written; otherwise the actor no longer owns the document.
   */
  public Optional<Document> handTo(InstanceId owner, BsonDocument body) {
    Write write = document.handTo(owner.value(), body);
    try {
      return actor.await(node.store().write(write))
          ? Optional.of(write.document())
          : Optional.empty();
    } catch (NotAttemptedException | DocumentLimitException e) {
      throw node.errands().refusalFor(e);
    } catch (StoreException e) {
      node.errands().refusalFor(e);
      return settle(write);
    }
  }

  private Refusal replaced() {
    actor.loop().incidents().count(FENCED, actor.name());
    actor.afterAnswering(drop);
    return new Refusal(ErrorCode.CALL_FAILED, actor.name() + " has another owner");
  }

  private Write nextSave(BsonDocument body) {
    Write save = document.save(body);
    // Keeping the new body would carry each save into the old generation.
    document = document.save(document.body()).document();
    return save;
  }

  /** Repeats a write, which is safe as it applies at most once, until its fate is known. */
  private Optional<Document> settle(Write write) {
    Document wanted = write.document();
    while (true) {
      try {
        if (actor.await(node.store().write(write))) {
          return Optional.of(wanted);
        }
        return actor
            .await(node.store().read(wanted.key()))
            .filter(found -> found.epoch() == wanted.epoch() && found.owner() == wanted.owner());
      } catch (NewerFormatException | DocumentLimitException e) {
        actor
            .loop()
            .incidents()
            .count("state could not be saved", actor.name() + ": " + e.getMessage());
        return Optional.empty();
      } catch (StoreException e) {
        node.errands().refusalFor(e);
        actor.sleep(RETRY);
      }
    }
  }
}
