package dev.shardway.internal.game;

import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.Character_Borrow;
import dev.shardway.internal.proto.Character_Lent;
import dev.shardway.internal.proto.Character_Return;
import dev.shardway.internal.store.Document;
import dev.shardway.proto.ErrorCode;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;

/** Borrows characters for an actor, which waits. */
final class Loans {
  private Loans() {}

  /**
   * Empty if the character is between two owners.
   *
   * @param insist whether a scene that owns it, and never received it, is to load it
   */
  static Optional<Loan> borrow(GameActor actor, UnitId character, boolean insist) {
    Optional<Loan> own = actor.lendOwn(character);
    if (own.isPresent()) {
      return own;
    }
    Node node = actor.home.node();
    Document stored = Ownership.readCharacter(actor, character).document();
    InstanceId owner = new InstanceId(stored.owner());
    if (owner.value() == 0 || actor.await(node.membership().hasLeft(owner.incarnation()))) {
      return Optional.of(ownerless(stored));
    }
    Optional<InstanceId> unit;
    try {
      unit =
          actor.await(node.errands().run(() -> actor.home.scenes().unitAtOwner(owner, character)));
    } catch (Refusal _) {
      return Optional.empty();
    }
    if (unit.isPresent()) {
      return fromUnit(actor, unit.get(), stored, insist);
    }
    return Ownership.hasStopped(actor, owner) ? Optional.of(ownerless(stored)) : Optional.empty();
  }

  /** A new epoch, in case the last owner is only paused. */
  private static Loan ownerless(Document stored) {
    return new Loan(stored, body -> stored.handTo(0, body), () -> {});
  }

  private static Optional<Loan> fromUnit(
      GameActor actor, InstanceId unit, Document stored, boolean insist) {
    long number = ThreadLocalRandom.current().nextLong();
    Runnable end = () -> actor.tell(unit, Character_Return.newBuilder().setLoan(number).build());
    Character_Borrow request =
        Character_Borrow.newBuilder().setLoan(number).setLoad(insist).build();
    Outcome<Character_Lent> outcome = actor.calls().call(unit, request, Character_Lent.class);
    if (outcome instanceof Outcome.Unknown<Character_Lent>(String why)) {
      end.run();
      throw new Refusal(ErrorCode.UNAVAILABLE, why);
    }
    if (!(outcome instanceof Outcome.Replied<Character_Lent>(var lent))) {
      return Optional.empty();
    }
    BsonDocument body = new RawBsonDocument(lent.getBody().toByteArray());
    Document document =
        new Document(stored.key(), lent.getEpoch(), lent.getRevision(), lent.getOwner(), body);
    return Optional.of(new Loan(document, document::save, end));
  }
}
