package dev.shardway.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.nav.Point;
import dev.shardway.internal.node.ViewBatch;
import dev.shardway.internal.records.UnitId;
import dev.shardway.internal.wire.OpcodeTable;
import dev.shardway.internal.world.Entity;
import dev.shardway.internal.world.Walk;
import dev.shardway.internal.world.Watcher;
import dev.shardway.internal.world.World;
import dev.shardway.proto.M2C_CreateUnits;
import dev.shardway.proto.M2C_PathfindingResult;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Level0ViewTest {
  private static final long SECOND = 1_000_000_000;
  private static final long SESSION = InstanceId.service(1, 0).value() + 100;

  private final World world = new World(40);
  private final List<byte[]> batches = new ArrayList<>();
  private final Map<Long, List<Message>> received = new HashMap<>();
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
    Entity other = world.add(new UnitId(2), new Point(100, 0, 0), 0);
    tick(0);
    world.move(other, new Walk(List.of(new Point(100, 0, 0), new Point(0, 0, 0)), 0, 50));
    List<Message> told = tick(SECOND);
    assertThat(((M2C_CreateUnits) told.getFirst()).getUnits(0).getX()).isEqualTo(50);
    M2C_PathfindingResult path = (M2C_PathfindingResult) told.getLast();
    assertThat(path.getX()).isEqualTo(50.2f);
    assertThat(path.getXsList()).containsExactly(50f, 0f);
  }

  @Test
  void aHugeViewIsSplitIntoFrames() {
    watching(SESSION);
    for (int i = 0; i < 5_000; i++) {
      world.add(new UnitId(-1 - i), new Point(1, 1, 1), 0);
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

  private Entity watching(long session) {
    Entity entity = world.add(new UnitId(session), new Point(0, 0, 0), 0);
    world.watch(entity, new Watcher(session, false));
    return entity;
  }

  private List<Message> tick(long now) {
    batches.clear();
    received.clear();
    broadcaster.tick(world, now);
    for (byte[] batch : batches) {
      ViewBatch.read(
          batch,
          batch.length,
          ByteBufAllocator.DEFAULT,
          (session, frames) -> received.put(session, parse(frames.duplicate())));
    }
    return received.getOrDefault(SESSION, List.of());
  }

  private static List<Message> parse(ByteBuf frames) {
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
