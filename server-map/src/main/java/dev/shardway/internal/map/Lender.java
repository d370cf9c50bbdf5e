package dev.shardway.internal.map;

import dev.shardway.game.Refusal;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.Loan;
import dev.shardway.internal.game.Ownership;
import dev.shardway.internal.proto.Character_Borrow;
import dev.shardway.internal.proto.Character_Lent;
import dev.shardway.internal.proto.Character_Return;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Document;
import dev.shardway.proto.ErrorCode;
import java.util.ArrayDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.bson.BsonDocument;

/** A unit's side of a {@link Loan}. */
final class Lender {
  /** A borrower that has not finished by then is taken to be gone. */
  private static final long PATIENCE_SECONDS = 5;

  private static final int MAX_ABANDONED = 256;

  private final Unit unit;
  private CompletableFuture<Boolean> returned = new CompletableFuture<>();
  private long lent;

  /** A borrower that gives up sends its return, which overtakes its request. */
  private final ArrayDeque<Long> abandoned = new ArrayDeque<>(0);

  Lender(Unit unit) {
    this.unit = unit;
  }

  Character_Lent lend(Character_Borrow request) {
    if (abandoned.remove(request.getLoan()) || (unit.isEmpty() && !request.getLoad())) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the character is not here yet");
    }
    if (unit.isEmpty()) {
      unit.scene.checkOpen();
      unit.occupy(Avatar.load(unit));
      unit.announce(true);
    }
    lent = request.getLoan();
    returned = new CompletableFuture<>();
    Loan loan = begin();
    unit.afterAnswering(
        () -> {
          unit.await(returned.completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS));
          loan.end().run();
        });
    Document document = loan.document();
    return Character_Lent.newBuilder()
        .setEpoch(document.epoch())
        .setRevision(document.revision())
        .setOwner(document.owner())
        .setBody(Transfers.bytesOf(document.body()))
        .build();
  }

  void takeBack(Character_Return message) {
    if (message.getLoan() == lent) {
      returned.complete(true);
    } else {
      abandoned.add(message.getLoan());
      if (abandoned.size() > MAX_ABANDONED) {
        abandoned.remove();
      }
    }
  }

  /** It waits, as does the loan's end. */
  Loan begin() {
    Avatar avatar = unit.avatar();
    avatar.face.checkPresent();
    avatar.ownership.finishWriting();
    avatar.face.setFrozen(true);
    BsonDocument body = avatar.storedAt(avatar.place());
    Runnable saved = avatar.lag.confirmation();
    Document held = avatar.ownership.document();
    Document document = new Document(held.key(), held.epoch(), held.revision(), held.owner(), body);
    return new Loan(document, document::save, () -> end(body, saved));
  }

  private void end(BsonDocument lentBody, Runnable saved) {
    Avatar avatar = unit.avatar();
    try {
      BsonDocument stored = avatar.ownership.takeBack(lentBody);
      Components components =
          stored == lentBody ? null : Ownership.load(unit, CharacterRecord.componentsIn(stored));
      saved.run();
      avatar.face.setFrozen(false);
      if (components != null) {
        avatar.face.adopt(components);
      }
    } catch (Refusal _) {
      // The store has moved on from this copy, which stays frozen and is never saved.
      unit.afterAnswering(() -> unit.retire(0));
    }
  }
}
