package dev.shardway.internal.map.handover;

import com.google.protobuf.Message;
import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Destination;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.custody.Lease;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.unit.Phase;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.proto.M2M_Accepted;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.internal.proto.M2M_Arrived;
import dev.shardway.internal.proto.M2M_CallOff;
import dev.shardway.internal.proto.M2M_Offer;
import dev.shardway.internal.proto.PackedComponents;
import dev.shardway.internal.proto.PackedCrossing;
import dev.shardway.internal.proto.PackedEntity;
import dev.shardway.internal.proto.PackedScene;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.store.Document;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * Moves a unit, or a scene with all that is in it, to another scene; or any entity over a border.
 *
 * <ol>
 *   <li><b>Offer.</b> The source freezes. The destination checks that it can read all, and keeps
 *       seats.
 *   <li><b>Commit.</b> One write gives every document to the destination. After a refusal here or
 *       before, the source plays on. While the write is in doubt, it stays frozen.
 *   <li><b>Deliver.</b> The source sends the parcels until the destination has them or is gone.
 * </ol>
 *
 * <p>The destination starts nothing without a parcel, and the source sends none before the commit,
 * so nothing is ever doubled. If the parcels never come, characters are loaded from the store.
 *
 * <p>A monster or an object that crosses a border has no document, so its parcel's arrival is the
 * commit. The source takes it back only if that is known not to have happened.
 */
public final class Handover {
  private static final String UNDELIVERED =
      "a hand-over was committed, and is not known to have arrived";

  /** Players stand still for an offer, so a slow destination is soon given up. */
  private static final Duration FROZEN_PATIENCE = Duration.ofMillis(750);

  private static final Duration PATIENCE = Duration.ofSeconds(3);

  /** For so long a region surely knows whether it has taken a parcel. */
  private static final Duration REMEMBERED = Duration.ofSeconds(20);

  private static final Duration RETRY = Duration.ofMillis(100);

  /** With one more parcel of the largest size, a part still fits a link's message. */
  private static final int PART_BYTES = 1 << 20;

  private final GameActor sender;
  private final InstanceId source;
  private final InstanceId destination;
  private final Destination link;
  private final long number = newNumber();

  /** What the destination has said that it can read. */
  private final Contents accepted = Contents.none();

  private boolean isDestinationGone;

  /** Whether a request has gone unanswered, and so may have had its effect. */
  private boolean isInDoubt;

  /**
   * @param sender the unit that moves, or the actor of the scene that does
   * @param link the way to the destination
   */
  public Handover(GameActor sender, InstanceId source, InstanceId destination, Destination link) {
    this.sender = sender;
    this.source = source;
    this.destination = destination;
    this.link = link;
  }

  // ---- The source. All of it waits.

  /** Moves a unit to a place in another scene. A refusal leaves it here, unless it was stale. */
  public void send(Unit unit, Place place) {
    sendAlone(new Traveller(unit, place, false, null), false);
  }

  /**
   * Moves a unit to the scene that has taken over its line or instance.
   *
   * @param isSameScene whether that is this scene, which has moved whole without it
   */
  public void sendAfterScene(Unit unit, boolean isSameScene) {
    sendAlone(new Traveller(unit, unit.avatar().place(), true, null), isSameScene);
  }

  /** Has the next region keep a seat for a unit that plays on. {@link #cross} may follow. */
  public void reserve(Unit unit, Frontier border) {
    try {
      offerSeat(unit, border, PATIENCE);
    } catch (RuntimeException refusal) {
      callOff(List.of(unit.unitId().value()));
      throw refusal;
    }
  }

  /** Moves a unit over a border. It stands still only for the commit. */
  public void cross(Unit unit, Frontier border) {
    sendAlone(new Traveller(unit, unit.avatar().place(), true, border), true);
  }

  /** Moves a monster or an object over a border, if it is still due once it is expected there. */
  public void cross(Entity entity, Space space, Frontier border, BooleanSupplier isDue) {
    offer(
        M2M_Offer.newBuilder().setCrossesFrom(border.region()),
        Contents.of(entity, space),
        PATIENCE);
    if (!isDue.getAsBoolean()) {
      return;
    }
    PackedCrossing.Builder crossing = border.depart(entity);
    PackedEntity parcel =
        Parcel.pack(entity, space, sender.now(), true, true).setCrossing(crossing).build();
    border.leaveGhost(entity);
    long sent = sender.now();
    M2M_Arrived answer = deliver(number, M2M_Arrive.newBuilder().addEntities(parcel));
    boolean isAnswerSure = answer.hasHasCrossed() && sender.now() - sent < REMEMBERED.toNanos();
    if (!answer.getHasCrossed() && (isAnswerSure || !isInDoubt)) {
      border.arrived(new Parcel(parcel).unpackOther(space, sender));
      throw new Refusal(ErrorCode.UNAVAILABLE, "that region has not taken it");
    }
  }

  private void offerSeat(Unit unit, @Nullable Frontier border, Duration patience) {
    M2M_Offer.Builder seat = offerOfSeat(unit.unitId(), unit.avatar().lease().epoch() + 1);
    if (border != null) {
      seat.setCrossesFrom(border.region());
    }
    offer(seat, Contents.of(unit), patience);
  }

  private void sendAlone(Traveller traveller, boolean isSameScene) {
    Unit unit = traveller.unit();
    unit.beginCommit();
    Document committed;
    try {
      if (traveller.border() == null) {
        offerSeat(unit, null, PATIENCE);
      } else if (!accepted.containsAll(Contents.of(unit))) {
        offerSeat(unit, traveller.border(), FROZEN_PATIENCE);
      }
      committed = Lease.handTo(destination, List.of(traveller.transfer())).getFirst();
    } catch (RuntimeException refusal) {
      callOff(List.of(unit.unitId().value()));
      unit.playOn();
      throw refusal;
    }
    PackedEntity.Builder parcel = traveller.pack(committed, isSameScene);
    // The reply to the request that moved the unit belongs in the stream that goes along.
    unit.afterAnswering(
        () -> {
          PackedEntity whole = traveller.seal(parcel);
          M2M_Arrived arrived = deliver(number, M2M_Arrive.newBuilder().addEntities(whole));
          finish(unit, committed, whole, arrived.getUnitsMap());
        });
  }

  /**
   * Has the destination read a scene that still plays. So a slow or older Map is found before
   * anyone stands still, and the offer proper holds only what has changed since.
   */
  public void rehearse(Cargo scene) {
    try {
      offerScene(scene, scene.idleUnits(), PATIENCE);
    } catch (RuntimeException refusal) {
      callOff(List.of());
      throw refusal;
    }
  }

  /** Moves a scene into an empty one. A refusal leaves it playing here. */
  public void send(Cargo scene) {
    scene.freeze();
    List<Unit> units = scene.idleUnits();
    List<Traveller> travellers = new ArrayList<>();
    for (Unit unit : units) {
      unit.pause();
      travellers.add(new Traveller(unit, unit.beginCommit().place(), true, null));
    }
    List<Lease.Transfer> transfers = new ArrayList<>();
    List<Document> committed;
    try {
      offerScene(scene, units, FROZEN_PATIENCE);
      travellers.forEach(traveller -> transfers.add(traveller.transfer()));
      scene.transfer().ifPresent(transfers::add);
      committed = Lease.handTo(destination, transfers);
    } catch (RuntimeException refusal) {
      callOff(List.of());
      units.forEach(Unit::playOn);
      units.forEach(Unit::resume);
      scene.thaw();
      throw refusal;
    }

    PackedScene.Builder header = scene.pack();
    if (committed.size() > units.size()) {
      header.setLease(Parcel.leaseOf(committed.getLast(), new BsonDocument()));
    }
    List<PackedEntity> parcels = new ArrayList<>();
    for (int i = 0; i < units.size(); i++) {
      Traveller traveller = travellers.get(i);
      parcels.add(traveller.seal(traveller.pack(committed.get(i), true)));
    }
    for (Entity entity : scene.others()) {
      parcels.add(Parcel.pack(entity, scene.space(), sender.now(), true, true).build());
      scene.space().remove(entity);
    }

    Map<Long, Long> successors = new HashMap<>();
    List<List<PackedEntity>> parts = split(parcels);
    for (int i = 0; i < parts.size(); i++) {
      M2M_Arrive.Builder part =
          M2M_Arrive.newBuilder().addAllEntities(parts.get(i)).setEndsScene(i == parts.size() - 1);
      successors.putAll(deliver(number, i == 0 ? part.setScene(header) : part).getUnitsMap());
    }
    for (int i = 0; i < units.size(); i++) {
      finish(units.get(i), committed.get(i), parcels.get(i), successors);
    }
  }

  /** Tells the destination that nothing will come, if the source gives up before it sends. */
  public void callOff(List<Long> characters) {
    callOff(number, characters);
  }

  private void callOff(long handover, List<Long> characters) {
    sender.tell(
        link,
        M2M_CallOff.newBuilder()
            .setHandover(handover)
            .setSource(source.value())
            .addAllCharacters(characters)
            .build());
  }

  private void offerScene(Cargo scene, List<Unit> units, Duration patience) {
    offer(
        M2M_Offer.newBuilder().setClock(sender.clock()),
        Contents.of(scene, sender, units),
        patience);
  }

  private void offer(M2M_Offer.Builder offer, Contents contents, Duration patience) {
    List<PackedComponents> unread =
        contents.components().stream()
            .filter(each -> !accepted.components().contains(each))
            .toList();
    offer.setHandover(number).setSource(source.value()).addAllOpcodes(contents.opcodes());
    for (List<PackedComponents> part : split(unread)) {
      M2M_Offer request = offer.clearComponents().addAllComponents(part).build();
      switch (sender.call(link, request, M2M_Accepted.class, patience)) {
        case Outcome.Replied<M2M_Accepted> _ -> {
          accepted.components().addAll(part);
          accepted.opcodes().addAll(contents.opcodes());
        }
        case Outcome.Refused<M2M_Accepted>(int code, String why) -> throw new Refusal(code, why);
        case Outcome.Failure<M2M_Accepted> failure ->
            throw new Refusal(
                ErrorCode.UNAVAILABLE, "that scene does not answer: " + failure.message());
      }
    }
  }

  /** The destination takes each parcel once, so a part is repeated until its fate is known. */
  private M2M_Arrived deliver(long handover, M2M_Arrive.Builder part) {
    return insist(
            () -> part.setHandover(handover).setClock(sender.clock()).build(), M2M_Arrived.class)
        .orElse(M2M_Arrived.getDefaultInstance());
  }

  /** Ends the unit. */
  private void finish(Unit unit, Document committed, PackedEntity parcel, Map<Long, Long> arrived) {
    long character = unit.unitId().value();
    long successor = arrived.getOrDefault(character, 0L);
    if (successor == 0) {
      successor = deliverToNewSeat(unit.unitId(), committed, parcel);
    }
    if (successor == 0) {
      callOff(List.of(character));
      sender.loop().incidents().count(UNDELIVERED, unit.name());
    }
    unit.retire(successor);
  }

  /**
   * For a unit whose seat had been given up, if the store agrees. Returns its successor, or 0. The
   * seat has a new number, or a late repeat of the first parcel could take it without that check.
   */
  private long deliverToNewSeat(UnitId character, Document committed, PackedEntity parcel) {
    long again = newNumber();
    M2M_Offer.Builder seat =
        offerOfSeat(character, committed.epoch())
            .setHandover(again)
            .setSource(source.value())
            .setIsCommitted(true);
    long successor = 0;
    // In this order: whoever loads the character after the read takes the new seat away.
    if (insist(seat::build, M2M_Accepted.class).isPresent()
        && sender.custody().isStillOwned(sender, committed)) {
      successor =
          deliver(again, M2M_Arrive.newBuilder().addEntities(parcel))
              .getUnitsOrDefault(character.value(), 0);
    }
    if (successor == 0) {
      callOff(again, List.of(character.value()));
    }
    return successor;
  }

  private static long newNumber() {
    return ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
  }

  /** Empty if the destination refuses, or is gone. */
  private <R extends Message> Optional<R> insist(Supplier<Message> request, Class<R> reply) {
    while (!isDestinationGone) {
      switch (sender.call(link, request.get(), reply, PATIENCE)) {
        case Outcome.Replied<R>(R answer) -> {
          return Optional.of(answer);
        }
        case Outcome.Refused<R> refused -> {
          sender.loop().incidents().count(UNDELIVERED, sender + ": " + refused.message());
          return Optional.empty();
        }
        case Outcome.Failure<R> failure -> {
          isInDoubt |= failure instanceof Outcome.Unknown;
          isDestinationGone = sender.await(sender.custody().owners().isGone(destination));
          if (isDestinationGone) {
            sender.loop().incidents().count(UNDELIVERED, sender + ": its destination is gone");
          } else {
            sender.sleep(RETRY);
          }
        }
      }
    }
    return Optional.empty();
  }

  private static M2M_Offer.Builder offerOfSeat(UnitId character, long epoch) {
    return M2M_Offer.newBuilder()
        .addCharacters(M2M_Offer.Character.newBuilder().setId(character.value()).setEpoch(epoch));
  }

  /** Always at least one part. */
  private static <T extends Message> List<List<T>> split(List<T> all) {
    List<List<T>> parts = new ArrayList<>(List.of(new ArrayList<>()));
    int bytes = 0;
    for (T each : all) {
      if (bytes > PART_BYTES) {
        parts.add(new ArrayList<>());
        bytes = 0;
      }
      parts.getLast().add(each);
      bytes += each.getSerializedSize();
    }
    return parts;
  }

  // ---- The destination. None of it waits.

  public static M2M_Accepted accept(Receiver scene, M2M_Offer offer) {
    InstanceId source = new InstanceId(offer.getSource());
    if (!offer.getIsCommitted()) {
      scene.checkAccepts(source);
    }
    if (offer.hasCrossesFrom()) {
      scene.frontier().expect(offer);
    }
    for (int opcode : offer.getOpcodesList()) {
      if (scene.reader().edition().messages().find(opcode) == null) {
        throw new Refusal(
            ErrorCode.STORED_BY_NEWER_BUILD,
            "that Map's build lacks a scheduled message, with the opcode " + opcode);
      }
    }
    offer
        .getComponentsList()
        .forEach(components -> scene.readAhead().check(components, scene.reader()));
    if (scene.isSuccessor() && offer.getClock() != 0) {
      scene.followClock(Instant.EPOCH.plusNanos(offer.getClock()));
    }
    for (M2M_Offer.Character each : offer.getCharactersList()) {
      UnitId character = new UnitId(each.getId());
      // The source's own epoch is one less. A copy that is older than that one is stale.
      scene.unit(character).ifPresent(unit -> unit.retireIfOlderThan(each.getEpoch() - 1));
      scene.seat(character).expect(offer.getHandover(), source, each.getEpoch());
    }
    return M2M_Accepted.getDefaultInstance();
  }

  public static M2M_Arrived arrive(Receiver scene, M2M_Arrive part) {
    boolean isMovingIn = scene.isSuccessor();
    if (isMovingIn) {
      scene.followClock(Instant.EPOCH.plusNanos(part.getClock()));
    }
    if (isMovingIn && part.hasScene()) {
      scene.unpack(part.getScene());
    }
    M2M_Arrived.Builder arrived = M2M_Arrived.newBuilder();
    for (PackedEntity packed : part.getEntitiesList()) {
      Parcel parcel = new Parcel(packed);
      if (parcel.isUnit()) {
        unitFor(scene, parcel, part.getHandover(), isMovingIn)
            .ifPresent(unit -> arrived.putUnits(unit.unitId().value(), unit.id().value()));
      } else if (packed.hasCrossing()) {
        arrived.setHasCrossed(crossIn(scene, parcel, part.getHandover()));
      } else if (scene.host().space().world().ids().redeem(packed.getInfo().getEntityId())) {
        parcel.unpackOther(scene.host().space(), scene.reader());
      }
    }
    if (isMovingIn && part.getEndsScene()) {
      scene.begin();
    }
    return arrived.build();
  }

  public static void calledOff(Receiver scene, M2M_CallOff news) {
    for (long character : news.getCharactersList()) {
      scene
          .unit(new UnitId(character))
          .filter(unit -> unit.expects(news.getHandover()))
          .ifPresent(unit -> unit.retire(0));
    }
    if (news.getCharactersCount() == 0) {
      scene.calledOff(new InstanceId(news.getSource()));
    }
  }

  private static boolean crossIn(Receiver scene, Parcel parcel, long handover) {
    if (scene.frontier().admit(handover)) {
      scene.frontier().arrived(parcel.unpackOther(scene.host().space(), scene.reader()));
    }
    return scene.frontier().hasAdmitted(handover);
  }

  /**
   * Empty if the parcel may be out of date, since others could have had the character meanwhile.
   */
  private static Optional<Unit> unitFor(
      Receiver scene, Parcel parcel, long handover, boolean isMovingIn) {
    long epoch = parcel.packed().getLease().getEpoch();
    scene.unit(parcel.character()).ifPresent(unit -> unit.retireIfOlderThan(epoch));
    Optional<Unit> known = scene.unit(parcel.character());
    if (known.isPresent() && known.get().phase() instanceof Phase.Holding holding) {
      // The part has come twice, or a login has loaded the character from the store.
      return known.filter(_ -> holding.avatar().lease().epoch() >= epoch);
    }
    if (!isMovingIn && known.filter(unit -> unit.expects(handover)).isEmpty()) {
      return Optional.empty();
    }
    Unit unit = scene.seat(parcel.character());
    Entity entity = Traveller.unpack(parcel, unit, scene.readAhead());
    if (parcel.packed().hasCrossing()) {
      scene.frontier().arrived(entity);
    }
    return Optional.of(unit);
  }
}
