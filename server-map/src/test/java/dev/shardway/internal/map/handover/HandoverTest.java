package dev.shardway.internal.map.handover;

import static dev.shardway.internal.map.handover.Simulation.BALLAST;
import static dev.shardway.internal.map.handover.Simulation.GOLD;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Int64Value;
import com.google.protobuf.StringValue;
import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Destination;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.unit.Phase;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.proto.Character_Borrow;
import dev.shardway.internal.proto.Character_Lent;
import dev.shardway.internal.proto.Character_Return;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.internal.proto.M2M_Offer;
import dev.shardway.internal.records.BsonBytes;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.EntityKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The unit's phases and the hand-over, without a cluster, under seeded faults at every step. */
class HandoverTest {
  private static final Duration CALM = Duration.ofSeconds(40);

  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("seeds", 15));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aTravellerIsNeverDoubledAndKeepsItsGoldAndItsStream(long seed) {
    try (Simulation world = new Simulation(seed)) {
      IntStream.rangeClosed(1, 3)
          .forEach(line -> new ToyScene(world, line, ToyScene.Stage.RUNNING));
      ToySession session = enter(world, 1);
      Runnable oneCopy = () -> assertThat(liveCopies(world, session)).hasSizeLessThan(2);
      AtomicLong earned = new AtomicLong();

      for (int round = 0; round < 25; round++) {
        for (Unit unit : liveCopies(world, session)) {
          ToyScene next = world.scenes.get(world.random.nextInt(3));
          world.run(() -> pay(unit.avatar().entity(), earned));
          // Longer than a seat is kept.
          world.store.stall = Duration.ofSeconds(world.random.nextInt(20) == 0 ? 35 : 0);
          if (next != unit.host()) {
            world.run(() -> unit.laterWaiting(() -> travel(unit, next)));
          }
        }
        world.advance(world.delay().plusMillis(200), oneCopy);
      }

      world.faults = 0;
      world.advance(CALM.multipliedBy(2), oneCopy);
      Unit last = theCopy(world, session);
      assertThat(goldOf(last.avatar().entity())).isEqualTo(earned.get());
      assertThat(stored(world, session).document().owner()).isEqualTo(last.host().id().value());
      assertThat(session.isAttached()).isTrue();
      assertThat(session.streams).hasSize(1);
      assertThat(world.unitsOf(session.character)).containsExactly(last);
    }
  }

  @Test
  void theSourceOfAnEarlierHandoverTakesNoSeatFromALaterOne() {
    try (Simulation world = new Simulation(1)) {
      world.faults = 0;
      ToyScene home = new ToyScene(world, 1, ToyScene.Stage.RUNNING);
      ToyScene away = new ToyScene(world, 2, ToyScene.Stage.RUNNING);
      ToySession session = enter(world, 1);
      int arrive = MessageType.of(M2M_Arrive.class).opcode();
      AtomicBoolean isFirst = new AtomicBoolean(true);
      Destination losesFirstAnswer =
          (loop, envelope) -> {
            Envelope post = envelope.copy();
            if (post.opcode == arrive && isFirst.getAndSet(false)) {
              post.call = 0;
            }
            away.id().dispatch(loop, post);
          };
      Unit straggler = theCopy(world, session);
      Destination losesParcels =
          (loop, post) -> {
            if (post.opcode != arrive || straggler.phase() instanceof Phase.Gone) {
              away.id().dispatch(loop, post);
            }
          };

      send(world, straggler, away, losesFirstAnswer);
      send(world, theCopy(world, session), home, home.id());
      send(world, theCopy(world, session), away, losesParcels);
      world.advance(CALM, () -> {});

      assertThat(theCopy(world, session).host()).isSameAs(away);
      assertThat(session.streams).hasSize(1);
    }
  }

  @Test
  void aLateRepeatOfAParcelTakesNoSeatOnceItsCharacterHasMovedOn() {
    try (Simulation world = new Simulation(1)) {
      world.faults = 0;
      var _ = new ToyScene(world, 1, ToyScene.Stage.RUNNING);
      ToyScene second = new ToyScene(world, 2, ToyScene.Stage.RUNNING);
      ToyScene third = new ToyScene(world, 3, ToyScene.Stage.RUNNING);
      ToySession session = enter(world, 1);
      Runnable oneCopy = () -> assertThat(liveCopies(world, session)).hasSizeLessThan(2);
      List<Envelope> parcels = new ArrayList<>();
      AtomicBoolean wasRepeated = new AtomicBoolean();
      Destination link =
          (loop, envelope) -> {
            Envelope post = envelope.copy();
            if (post.opcode == MessageType.of(M2M_Arrive.class).opcode() && parcels.isEmpty()) {
              // Its answer is lost, and a copy of it comes after the next offer.
              post.call = 0;
              parcels.add(post.copy());
            }
            second.id().dispatch(loop, post);
            if (envelope.opcode == MessageType.of(M2M_Offer.class).opcode() && !parcels.isEmpty()) {
              second.id().dispatch(loop, parcels.getFirst().copy());
              wasRepeated.set(true);
            }
          };

      send(world, theCopy(world, session), second, link);
      send(world, theCopy(world, session), third, third.id());
      world.advance(CALM, oneCopy);

      assertThat(wasRepeated).isTrue();
      assertThat(theCopy(world, session).host()).isSameAs(third);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSessionsEndReachesItsUnitInEveryPhaseAndLoansLoseNothing(long seed) {
    try (Simulation world = new Simulation(seed)) {
      ToyScene scene = new ToyScene(world, 1, ToyScene.Stage.RUNNING);
      UnitId character = ToySession.newCharacter(world, 1);
      AtomicLong earned = new AtomicLong();
      ToySession session = null;

      for (int login = 1; login <= 15; login++) {
        ToySession next = new ToySession(world, character, login);
        session = next;
        world.store.stall = Duration.ofSeconds(world.random.nextInt(8) == 0 ? 12 : 0);
        world.run(next::find);
        world.advance(world.delay().plusMillis(50), () -> {});
        for (Unit unit : liveCopies(world, next)) {
          world.run(() -> pay(unit.avatar().entity(), earned));
          world.run(() -> borrowAndPay(world, scene, unit, earned));
        }
        world.advance(world.delay(), () -> {});
        boolean stays = login < 15 && world.random.nextBoolean();
        world.run(() -> next.end(stays));
      }

      world.faults = 0;
      world.advance(CALM.multipliedBy(2), () -> {});
      assertThat(scene.units).isEmpty();
      Components saved = Components.load(List.of(GOLD), stored(world, session).components());
      assertThat(saved.get(GOLD).getValue()).isEqualTo(earned.get());
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aSceneRunsInOnePlaceAndArrivesWhole(long seed) {
    try (Simulation world = new Simulation(seed)) {
      ToyScene source = new ToyScene(world, 1, ToyScene.Stage.RUNNING);
      List<ToySession> players =
          LongStream.rangeClosed(1, 4).mapToObj(id -> enter(world, id)).toList();
      // Large enough to take several parts.
      Map<Integer, Long> monsters = spawn(world, source, seed % 5 == 0 ? 400_000 : 0);

      moveUntilCommitted(world, source, () -> {});

      world.faults = 0;
      world.advance(CALM, () -> assertThat(running(world)).hasSizeLessThan(2));
      ToyScene successor = running(world).getFirst();
      assertThat(successor).isNotSameAs(source);
      assertThat(goldById(successor)).isEqualTo(monsters);
      assertThat(successor.components().get(GOLD).getValue()).isEqualTo(77);
      for (ToySession player : players) {
        assertThat(theCopy(world, player).host()).isSameAs(successor);
        assertThat(stored(world, player).document().owner()).isEqualTo(successor.id().value());
        assertThat(player.streams).hasSize(1);
        assertThat(player.entityIds)
            .hasSizeGreaterThan(1)
            .containsOnly(player.entityIds.getFirst());
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whenDestinationsDieMonstersMayBeLostButEveryPlayerPlaysOn(long seed) {
    try (Simulation world = new Simulation(seed)) {
      ToyScene source = new ToyScene(world, 1, ToyScene.Stage.RUNNING);
      List<ToySession> players =
          LongStream.rangeClosed(1, 4).mapToObj(id -> enter(world, id)).toList();
      spawn(world, source, 0);

      moveUntilCommitted(
          world,
          source,
          () -> {
            ToyScene doomed = world.scenes.getLast();
            world.after(
                world.delay().plusMillis(world.random.nextInt(400)),
                () -> world.strand.run(doomed.isSuccessor() ? doomed::die : () -> {}));
          });

      world.faults = 0;
      world.advance(CALM, () -> assertThat(running(world)).hasSizeLessThan(2));
      if (running(world).isEmpty()) {
        var _ = new ToyScene(world, 1, ToyScene.Stage.RUNNING);
        players.forEach(player -> world.run(player::find));
        world.advance(CALM, () -> {});
      }
      assertThat(source.monsters()).isEmpty();
      for (ToySession player : players) {
        assertThat(theCopy(world, player).host()).isSameAs(running(world).getFirst());
        assertThat(player.isAttached()).isTrue();
      }
    }
  }

  @Test
  void aParcelThatComesAfterOthersHadTheCharacterIsNotTaken() {
    try (Simulation world = new Simulation(1)) {
      world.faults = 0;
      ToyScene source = new ToyScene(world, 1, ToyScene.Stage.RUNNING);
      ToyScene target = new ToyScene(world, 2, ToyScene.Stage.RUNNING);
      ToySession first = enter(world, 1);
      Unit unit = theCopy(world, first);
      AtomicBoolean isHeld = new AtomicBoolean(true);
      Destination losesParcels =
          (loop, post) -> {
            if (!isHeld.get() || post.opcode != MessageType.of(M2M_Arrive.class).opcode()) {
              target.id().dispatch(loop, post);
            }
          };
      Handover handover = new Handover(unit, source.id(), target.id(), losesParcels);
      world.run(() -> unit.laterWaiting(() -> handover.send(unit, Place.atSpawn(target.key(), 0))));
      world.advanceUntil(() -> unit.phase() instanceof Phase.HandedOver, () -> {});

      world.run(() -> first.end(true));
      ToySession second = new ToySession(world, first.character, 2);
      world.run(second::find);
      world.advanceUntil(second::isAttached, () -> {});
      world.run(() -> pay(theCopy(world, second).avatar().entity(), new AtomicLong()));
      world.run(() -> second.end(false));
      world.advanceUntil(target.units::isEmpty, () -> {});
      isHeld.set(false);

      world.advance(CALM, () -> assertThat(liveCopies(world, second)).isEmpty());
      assertThat(unit.phase()).isInstanceOf(Phase.Gone.class);
      assertThat(stored(world, second).components()).containsKey("gold");
    }
  }

  static ToySession enter(Simulation world, long id) {
    ToySession session = new ToySession(world, ToySession.newCharacter(world, id), 1);
    world.run(session::find);
    world.advanceUntil(session::isAttached, () -> {});
    return session;
  }

  /** Gives it time to arrive, but not for a message to be repeated. */
  private static void send(Simulation world, Unit unit, ToyScene to, Destination link) {
    Handover handover = new Handover(unit, unit.host().id(), to.id(), link);
    world.run(() -> unit.laterWaiting(() -> handover.send(unit, Place.atSpawn(to.key(), 0))));
    world.advance(Duration.ofMillis(500), () -> {});
  }

  private static void travel(Unit unit, ToyScene to) {
    try {
      ((ToyScene) unit.host()).handoverTo(to, unit).send(unit, Place.atSpawn(to.key(), 0));
    } catch (Refusal calledOff) {
      assertThat(unit.isLive()).as("it plays on after " + calledOff).isTrue();
    }
  }

  /** The borrower's write races the unit's own, and counts only if it wins. */
  private static void borrowAndPay(
      Simulation world, ToyScene borrower, Unit unit, AtomicLong earned) {
    long loan = world.random.nextLong();
    Character_Return back = Character_Return.newBuilder().setLoan(loan).build();
    borrower.ask(
        unit.id(),
        Character_Borrow.newBuilder().setLoan(loan).build(),
        Character_Lent.class,
        Actor.DEADLINE,
        outcome -> {
          borrower.after(world.delay(), () -> borrower.tell(unit.id(), back));
          if (outcome instanceof Outcome.Replied<Character_Lent>(var lent)) {
            BsonDocument body = BsonBytes.parse(lent.getBody());
            Key key = CharacterRecord.key(unit.unitId());
            var record =
                new CharacterRecord(
                    new Document(key, lent.getEpoch(), lent.getRevision(), lent.getOwner(), body));
            Components draft = Components.load(List.of(GOLD), record.components());
            draft.update(GOLD, gold -> Int64Value.of(gold.getValue() + 100));
            Write write =
                record
                    .document()
                    .save(record.with(record.place(), record.place(), draft.toStored()));
            borrower.after(
                world.delay(), () -> earned.addAndGet(world.store.apply(List.of(write)) ? 100 : 0));
          }
        });
  }

  /** Each try has a new successor, which {@code each} may harm. */
  private static void moveUntilCommitted(Simulation world, ToyScene source, Runnable each) {
    Runnable oneScene = () -> assertThat(running(world)).hasSizeLessThan(2);
    while (source.stage == ToyScene.Stage.RUNNING) {
      Handover handover =
          source.handoverTo(new ToyScene(world, 1, ToyScene.Stage.AWAITING), source);
      each.run();
      CompletableFuture<Boolean> attempt =
          world.strand.fork(
              () -> {
                handover.rehearse(source);
                handover.send(source);
                return true;
              });
      world.advanceUntil(attempt::isDone, oneScene);
      if (attempt.isCompletedExceptionally()) {
        assertThat(attempt.exceptionNow()).isInstanceOf(Refusal.class);
        assertThat(source.units.values()).hasSize(4).allMatch(Unit::isLive);
        assertThat(source.monsters()).hasSize(6);
      }
    }
  }

  private static Map<Integer, Long> spawn(Simulation world, ToyScene scene, int ballast) {
    world.run(
        () -> {
          scene.components().set(GOLD, Int64Value.of(77));
          for (int i = 0; i < 6; i++) {
            Components components = new Components();
            components.set(GOLD, Int64Value.of(world.random.nextLong()));
            components.set(BALLAST, StringValue.of("x".repeat(ballast)));
            EntityInfo.Builder look = EntityInfo.newBuilder().setKind(EntityKind.MONSTER);
            scene.space().world().add(look, components, ToyScene.SPAWN, scene.now());
          }
        });
    return goldById(scene);
  }

  /** It throws if an id is there twice. */
  private static Map<Integer, Long> goldById(ToyScene scene) {
    return scene.monsters().stream()
        .collect(Collectors.toMap(monster -> monster.id().value(), HandoverTest::goldOf));
  }

  private static List<ToyScene> running(Simulation world) {
    return world.scenes.stream().filter(scene -> scene.stage == ToyScene.Stage.RUNNING).toList();
  }

  private static List<Unit> liveCopies(Simulation world, ToySession session) {
    return world.unitsOf(session.character).stream().filter(Unit::isLive).toList();
  }

  private static Unit theCopy(Simulation world, ToySession session) {
    assertThat(liveCopies(world, session)).hasSize(1);
    return liveCopies(world, session).getFirst();
  }

  private static CharacterRecord stored(Simulation world, ToySession session) {
    return new CharacterRecord(world.store.documents.get(CharacterRecord.key(session.character)));
  }

  private static void pay(Entity entity, AtomicLong earned) {
    entity.components().update(GOLD, gold -> Int64Value.of(gold.getValue() + 1));
    earned.incrementAndGet();
  }

  private static long goldOf(Entity entity) {
    return entity.components().get(GOLD).getValue();
  }
}
