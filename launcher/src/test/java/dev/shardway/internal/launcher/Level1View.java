package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Message;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.G2C_LeaveGame;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_Moves;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a level 1 client has been shown. It fails at anything that the protocol forbids. */
final class Level1View implements Moves.Reader {
  final Map<Integer, EntityInfo> entities = new HashMap<>();

  /** Each entity's last move: its position and waypoints, in centimetres. */
  final Map<Integer, List<Integer>> points = new HashMap<>();

  /** Heading, speed and event. */
  final Map<Integer, List<Integer>> steering = new HashMap<>();

  M2C_EnterScene scene;
  int scenesEntered;

  void apply(Message message) throws IOException {
    switch (message) {
      case M2C_EnterScene entered -> {
        clear();
        scene = entered;
        scenesEntered++;
      }
      case G2C_LeaveGame _ -> clear();
      case M2C_Enter enter -> {
        assertThat(scene).as("a scene for the view").isNotNull();
        enter
            .getEntitiesList()
            .forEach(each -> assertThat(entities.put(each.getEntityId(), each)).isNull());
        Moves.read(enter.getMoves(), this);
        assertThat(points.keySet()).isEqualTo(entities.keySet());
      }
      case M2C_Moves moves -> Moves.read(moves.getMoves(), this);
      case M2C_Leave leave -> {
        leave.getEntityIdsList().forEach(id -> assertThat(entities.remove(id)).isNotNull());
        leave.getEntityIdsList().forEach(points::remove);
      }
      default -> {}
    }
  }

  List<EntityInfo> ofCharacter(long id) {
    return entities.values().stream().filter(each -> each.getCharacterId() == id).toList();
  }

  /** The end of its last move, or nothing if it is not in view. */
  List<Integer> destinationOf(long character) {
    return ofCharacter(character).stream()
        .map(each -> points.get(each.getEntityId()))
        .flatMap(move -> move.subList(move.size() - 3, move.size()).stream())
        .toList();
  }

  @Override
  public void walk(int entityId, int[] centimetres) {
    assertThat(entities).as("announced before it moves").containsKey(entityId);
    points.put(entityId, IntStream.of(centimetres).boxed().toList());
    steering.remove(entityId);
  }

  @Override
  public void steer(int entityId, int[] position, int heading, int speed, int event) {
    walk(entityId, position);
    steering.put(entityId, List.of(heading, speed, event));
  }

  private void clear() {
    scene = null;
    entities.clear();
    points.clear();
  }
}
