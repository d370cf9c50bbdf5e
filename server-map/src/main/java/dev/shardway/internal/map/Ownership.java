package dev.shardway.internal.map;

import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.InstanceId;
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

/**
 * A unit's hold on its character's document. Every write is filtered on the epoch of the claim, so
 * a unit that has been replaced can change nothing. All but {@link #save} wait.
 */
final class Ownership {
  static final String FENCED = "dropped a character that another owner had taken";

  private static final Duration RETRY = Duration.ofMillis(250);

  private final Unit unit;
  private final Node node;

  /** Its body is the one that was claimed, packed and less the components, for its other fields. */
  private Document document;

  private boolean writing;

  Ownership(Unit unit, CharacterRecord owned) {
    this.unit = unit;
    node = unit.scene.process.node();
    document = owned.withoutComponents();
  }

  static CharacterRecord read(Unit unit) {
    return awaitOrRefuse(
            unit, unit.scene.process.node().store().read(CharacterRecord.key(unit.unitId())))
        .map(CharacterRecord::new)
        .orElseThrow(() -> new Refusal(ErrorCode.NO_SUCH_CHARACTER, "the character was deleted"));
  }

  static CharacterRecord claim(Unit unit, CharacterRecord stored) {
    Write claim = stored.document().handTo(unit.scene.id().value(), stored.document().body());
    if (!awaitOrRefuse(unit, unit.scene.process.node().store().write(claim))) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the character changed meanwhile");
    }
    return new CharacterRecord(claim.document());
  }

  CharacterRecord record() {
    return new CharacterRecord(document);
  }

  long epoch() {
    return document.epoch();
  }

  boolean isWriting() {
    return writing;
  }

  /** Saves in the background. A unit whose save is refused retires. */
  void save(BsonDocument body, Runnable saved, Runnable failed) {
    writing = true;
    node.store()
        .write(nextSave(body))
        .whenCompleteAsync(
            (applied, error) -> {
              writing = false;
              if (error != null) {
                node.errands().refusalFor(error);
                failed.run();
              } else if (applied) {
                saved.run();
              } else {
                unit.loop().incidents().count(FENCED, unit.unitId());
                unit.laterWaiting(() -> unit.retire(0));
              }
            },
            unit.strand());
  }

  /** Returns once the body is durable, and otherwise refuses. A replaced unit then retires. */
  void saveNow(BsonDocument body) {
    try {
      if (unit.await(node.store().write(nextSave(body)))) {
        return;
      }
    } catch (StoreException e) {
      node.errands().refusalFor(e);
      unit.components().markDirty();
      throw new Refusal(ErrorCode.CALL_FAILED, "the change may not be saved yet");
    }
    unit.loop().incidents().count(FENCED, unit.unitId());
    unit.departAfterAnswering(() -> unit.retire(0));
    throw new Refusal(ErrorCode.CALL_FAILED, "the character has another owner");
  }

  private Write nextSave(BsonDocument body) {
    Write save = document.save(body);
    // Keeping the new body would carry each save into the old generation.
    document = document.save(document.body()).document();
    return save;
  }

  /** Saves and names no owner, trying until the store answers. Returns whether that applied. */
  boolean release(BsonDocument body) {
    return settle(document.handTo(0, body)).isPresent();
  }

  /**
   * Saves and names the new owner in one write, and returns the document if it is still as written.
   * It throws a refusal if nothing was written; otherwise the unit no longer owns the character.
   */
  Optional<Document> handTo(InstanceId scene, BsonDocument body) {
    Write write = document.handTo(scene.value(), body);
    try {
      return unit.await(node.store().write(write))
          ? Optional.of(write.document())
          : Optional.empty();
    } catch (NotAttemptedException | DocumentLimitException e) {
      throw node.errands().refusalFor(e);
    } catch (StoreException e) {
      node.errands().refusalFor(e);
      return settle(write);
    }
  }

  /** Repeats a write, which is safe as it applies at most once, until its fate is known. */
  private Optional<Document> settle(Write write) {
    Document wanted = write.document();
    while (true) {
      try {
        if (unit.await(node.store().write(write))) {
          return Optional.of(wanted);
        }
        return unit.await(node.store().read(wanted.key()))
            .filter(found -> found.epoch() == wanted.epoch() && found.owner() == wanted.owner());
      } catch (NewerFormatException | DocumentLimitException e) {
        unit.loop().incidents().count("a character could not be saved", "" + e.getMessage());
        return Optional.empty();
      } catch (StoreException e) {
        node.errands().refusalFor(e);
        unit.sleep(RETRY);
      }
    }
  }

  /** Whether no other scene that may still run owns the character. */
  static boolean isClaimable(Unit unit, CharacterRecord stored) {
    InstanceId owner = new InstanceId(stored.document().owner());
    if (owner.value() == 0 || owner.equals(unit.scene.id())) {
      return true;
    }
    if (unit.await(unit.scene.process.node().membership().hasLeft(owner.incarnation()))) {
      return true;
    }
    Map_HasScene question = Map_HasScene.newBuilder().setScene(owner.value()).build();
    return unit.call(owner.loop(), question, Map_HadScene.class)
            instanceof Outcome.Replied<Map_HadScene>(var answer)
        && !answer.getRuns();
  }

  private static <T> T awaitOrRefuse(Unit unit, CompletableFuture<T> operation) {
    try {
      return unit.await(operation);
    } catch (StoreException e) {
      throw unit.scene.process.node().errands().refusalFor(e);
    }
  }
}
