package dev.shardway.internal.map.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Point;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.connection.ViewBatch;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.EntityIds;
import dev.shardway.internal.map.space.Steering;
import dev.shardway.internal.map.space.Walk;
import dev.shardway.internal.map.space.Watcher;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.wire.Moves;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.M2C_CreateUnits;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_Moves;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.SteerEvent;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ViewFramesTest {
  private static final long SECOND = 1_000_000_000;
  private static final long SESSION = InstanceId.service(1, 0).value() + 100;

  private final World world = new World(40, 0, new EntityIds());
  private final List<byte[]> batches = new ArrayList<>();
  private final Map<Long, List<Message>> received = new HashMap<>();
  private final List<Long> far = new ArrayList<>();
  private final Broadcaster broadcaster = new Broadcaster((_, batch) -> batches.add(batch));

  @Test
  void aPathComesThreeWaypointsAtATime() {
    Entity walker = watching(SESSION);
    tick(0);
    world.move(
        walker,
        new Walk(IntStream.rangeClosed(0, 7).mapToObj(x -> new Point(x, 0, 0)).toList(), 0, 1));
    List<List<Float>> legs = new ArrayList<>();
    for (long now = 0; now < 10 * SECOND; now += SECOND / 20) {
      tick(now).forEach(path -> legs.add(((M2C_PathfindingResult) path).getXsList()));
    }
    assertThat(legs).containsExactly(List.of(1f, 2f, 3f), List.of(4f, 5f, 6f), List.of(7f));
  }

  @Test
  void aWalkThatEndsWithinOneTickStillEndsAtItsDestination() {
    Entity walker = watching(SESSION);
    tick(0);
    world.move(
        walker,
        new Walk(IntStream.rangeClosed(0, 7).mapToObj(x -> new Point(x, 0, 0)).toList(), 0, 1000));
    assertThat(((M2C_PathfindingResult) tick(SECOND).getLast()).getXsList()).endsWith(7f);
  }

  @Test
  void aUnitThatComesBackIsSnappedToWhereItIsAndWalksOn() {
    watching(SESSION);
    Entity other = add(2, new Point(100, 0, 0));
    tick(0);
    world.move(other, new Walk(List.of(new Point(100, 0, 0), new Point(0, 0, 0)), 0, 50));
    List<Message> told = tick(SECOND);
    assertThat(((M2C_CreateUnits) told.getFirst()).getUnits(0).getX()).isEqualTo(50);
    M2C_PathfindingResult path = (M2C_PathfindingResult) told.getLast();
    assertThat(path.getX()).isEqualTo(50.2f);
    assertThat(path.getXsList()).containsExactly(50f, 0f);
  }

  @Test
  void newsIsFarOnlyIfNoneOfItIsNearOrImportantAndItsMovesCarryATime() {
    Entity self = watching(SESSION, 1);
    watching(SESSION + 1, 0);
    Entity near = add(1, new Point(19, 0, 0));
    Entity nextCell = add(2, new Point(21, 0, 0));
    Entity edge = add(3, new Point(50, 0, 0));
    tick(0);
    assertThat(far).as("a first view").isEmpty();

    assertThat(farAfterStepsOf(nextCell, edge)).containsExactly(SESSION);
    assertThat(farAfterStepsOf(near, edge)).isEmpty();
    assertThat(farAfterStepsOf(self)).isEmpty();
    world.setImportant(edge, true);
    assertThat(farAfterStepsOf(edge)).isEmpty();
    world.remove(edge);
    assertThat(farAfterStepsOf()).isEmpty();
    world.steer(nextCell, new Point(30, 0, 0), new Steering(90, 500, SteerEvent.FORWARD), 0);
    assertThat(farAfterStepsOf()).as("a move that level 1 carries on only briefly").isEmpty();
  }

  private List<Long> farAfterStepsOf(Entity... walkers) {
    for (Entity walker : walkers) {
      Point at = walker.walk().positionAt(0);
      world.move(walker, new Walk(List.of(at, new Point(at.x(), 0, 1)), 0, 1));
    }
    assertThat(tick(0)).isNotEmpty();
    return far;
  }

  @Test
  void theFirstWatcherOfLevelZeroFollowsOneWhoHasLongBeenSteered() {
    Entity runner = add(1, new Point(0, 0, 0));
    Steering east = new Steering(90, 500, SteerEvent.FORWARD);
    for (int report = 1; report <= 200; report++) {
      world.steer(runner, new Point(report / 2f - 100, 0, 0), east, report * SECOND / 10);
      tick(report * SECOND / 10);
    }
    watching(SESSION);

    assertThat(tick(20 * SECOND))
        .filteredOn(M2C_CreateUnits.class::isInstance)
        .flatMap(
            units ->
                ((M2C_CreateUnits) units).getUnitsList().stream().map(unit -> unit.getX()).toList())
        .containsExactly(0f, 0f);
    world.steer(runner, new Point(0.5f, 0, 0), east, 201 * SECOND / 10);
    assertThat(((M2C_PathfindingResult) tick(201 * SECOND / 10).getLast()).getXsList())
        .containsExactly(0.5f);
  }

  @Test
  void aHugeViewIsSplitIntoFrames() {
    watching(SESSION);
    for (int i = 0; i < 5_000; i++) {
      add(-1 - i, new Point(1, 1, 1));
    }
    assertThat(tick(0).stream().mapToInt(units -> ((M2C_CreateUnits) units).getUnitsCount()).sum())
        .isEqualTo(5_001);
  }

  @Test
  void aCrowdsMovesCrossToEachGateOnce() {
    List<Entity> crowd = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      crowd.add(watching(InstanceId.service(1 + i % 2, 0).value() + 100 + i));
    }
    tick(0);
    crowd.forEach(
        each -> world.move(each, new Walk(List.of(new Point(0, 0, 0), new Point(1, 0, 1)), 0, 5)));
    tick(1);
    assertThat(received).hasSize(200).allSatisfy((_, paths) -> assertThat(paths).hasSize(200));
    assertThat(batches).hasSize(2).allMatch(batch -> batch.length < 200 * 60);
  }

  @Test
  void levelOneGetsAWholeWalkOnceAndATicksMovesInOneFrame() throws IOException {
    Entity near = watching(SESSION, 1);
    Entity far = add(2, new Point(30, 0, 0));
    tick(0);
    List<Point> line = IntStream.rangeClosed(0, 7).mapToObj(x -> new Point(x, 0, 0)).toList();
    world.move(near, new Walk(line, 0, 1));
    world.move(far, new Walk(List.of(new Point(30, 0, 0), new Point(31, 0, 0)), 0, 1));
    List<Message> told = new ArrayList<>();
    for (long now = SECOND / 2; now < 10 * SECOND; now += SECOND / 20) {
      told.addAll(tick(now));
    }
    assertThat(told).hasSize(1);
    assertThat(((M2C_Moves) told.getFirst()).getTime()).isEqualTo(500);
    Map<Integer, int[]> walks = walksIn(told);
    assertThat(walks.get(near.id().value()))
        .hasSize(8 * 3)
        .startsWith(50, 0, 0, 100)
        .endsWith(700, 0, 0);
    assertThat(walks.get(far.id().value())).containsExactly(3050, 0, 0, 3100, 0, 0);
  }

  @Test
  void aHugeLevelOneViewIsSplitIntoFrames() throws IOException {
    watching(SESSION, 1);
    List<Entity> crowd =
        IntStream.range(0, 12_000).mapToObj(i -> add(i, new Point(1, 1, 1))).toList();
    assertThat(tick(0).stream().mapToInt(frame -> ((M2C_Enter) frame).getEntitiesCount()).sum())
        .isEqualTo(12_001);
    crowd.forEach(
        each -> world.move(each, new Walk(List.of(new Point(1, 1, 1), new Point(9, 1, 9)), 0, 5)));
    assertThat(walksIn(tick(1))).hasSize(12_000);
    crowd.forEach(world::remove);
    assertThat(tick(2).stream().mapToInt(frame -> ((M2C_Leave) frame).getEntityIdsCount()).sum())
        .isEqualTo(12_000);
  }

  private static Map<Integer, int[]> walksIn(List<Message> frames) throws IOException {
    Map<Integer, int[]> walks = new HashMap<>();
    for (Message frame : frames) {
      Moves.read(
          ((M2C_Moves) frame).getMoves(),
          new Moves.Reader() {
            @Override
            public void walk(int entityId, int[] points) {
              walks.put(entityId, points);
            }

            @Override
            public void steer(int entityId, int[] position, int heading, int speed, int event) {
              throw new AssertionError("nobody steers");
            }
          });
    }
    return walks;
  }

  private Entity add(long character, Point at) {
    return world.add(EntityInfo.newBuilder().setCharacterId(character), new Components(), at, 0);
  }

  private Entity watching(long session) {
    return watching(session, 0);
  }

  private Entity watching(long session, int level) {
    Entity entity = add(session, new Point(0, 0, 0));
    world.watch(new Watcher(entity, session, level, false, 0));
    return entity;
  }

  private List<Message> tick(long now) {
    batches.clear();
    received.clear();
    far.clear();
    world.tick(now, audience -> broadcaster.publish(audience, now, now / 1_000_000));
    broadcaster.flush();
    for (byte[] batch : batches) {
      ViewBatch.read(
          batch,
          batch.length,
          ByteBufAllocator.DEFAULT,
          (session, frames, isFar) -> {
            received.put(session, parse(frames.duplicate()));
            if (isFar) {
              far.add(session);
            }
          });
    }
    return received.getOrDefault(SESSION, List.of());
  }

  static List<Message> parse(ByteBuf frames) {
    List<Message> messages = new ArrayList<>();
    while (frames.isReadable()) {
      byte[] body = new byte[frames.readUnsignedShortLE() - Short.BYTES];
      int opcode = frames.readUnsignedShortLE();
      frames.readBytes(body);
      try {
        messages.add(OpcodeTable.CLIENT.find(opcode).parse(body, body.length));
      } catch (InvalidProtocolBufferException e) {
        throw new AssertionError(e);
      }
    }
    return messages;
  }
}
