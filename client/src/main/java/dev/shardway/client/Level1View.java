package dev.shardway.client;

import static dev.shardway.internal.wire.Moves.metres;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.ComponentValue;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.M2C_Components;
import dev.shardway.proto.M2C_Correction;
import dev.shardway.proto.M2C_Enter;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.M2C_Leave;
import dev.shardway.proto.M2C_Moves;
import dev.shardway.proto.SteerEvent;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The view at level 1. */
final class Level1View extends View {
  /** A move as it is sent: a walk takes its speed, and maybe its heading, from its entity. */
  private interface Move {
    Motion of(float speed, float formerHeading);
  }

  Level1View(Session session) {
    super(session);
  }

  @Override
  void apply(Message message, long time) throws IOException {
    if (scene == null && !(message instanceof M2C_EnterScene)) {
      return;
    }
    switch (message) {
      case M2C_EnterScene entry -> begin(entry);
      case M2C_Enter enter -> enter(enter, time);
      case M2C_Moves moves -> read(moves.getMoves(), time, (id, move) -> move(id, move, time));
      case M2C_Components news -> news.getComponentsList().forEach(this::change);
      case M2C_Leave leave -> leave.getEntityIdsList().forEach(id -> remove(id));
      case M2C_Correction correction -> correct(correction);
      default -> {}
    }
  }

  private void begin(M2C_EnterScene entry) {
    clear();
    ownId = entry.getEntityId();
    stamp = entry.getStamp();
    scene = entry.getScene();
    session.tell(listener -> listener.onScene(session, entry.getScene()));
  }

  private void enter(M2C_Enter enter, long time) throws IOException {
    Map<Integer, Move> moves = new HashMap<>();
    read(enter.getMoves(), time, moves::put);
    Map<Integer, List<ComponentValue>> components =
        enter.getComponentsList().stream()
            .collect(Collectors.groupingBy(ComponentValue::getEntityId));
    for (EntityInfo info : enter.getEntitiesList()) {
      Move move = moves.get(info.getEntityId());
      if (move == null) {
        throw new InvalidProtocolBufferException("an entity is announced without a position");
      }
      Entity entity = new Entity(info.getEntityId(), info, move.of(metres(info.getSpeed()), 0));
      components.getOrDefault(info.getEntityId(), List.of()).forEach(entity::take);
      add(entity);
    }
  }

  private void change(ComponentValue news) {
    Entity entity = entities.get((long) news.getEntityId());
    if (entity != null) {
      entity.take(news);
      session.tell(listener -> listener.onComponentChanged(session, entity, news.getName()));
    }
  }

  private void move(long id, Move move, long time) {
    Entity entity = entities.get(id);
    if (entity != null) {
      change(entity, move.of(entity.speed(), entity.motion.headingAt(time)));
    }
  }

  private void correct(M2C_Correction correction) {
    Position at = point(new int[] {correction.getX(), correction.getY(), correction.getZ()}, 0);
    stamp = correction.getStamp();
    Entity self = entities.get(ownId);
    if (self != null) {
      change(self, Walk.standing(at, self.heading()));
    }
    session.tell(listener -> listener.onCorrection(session, at));
  }

  private static void read(ByteString moves, long time, BiConsumer<Integer, Move> found)
      throws IOException {
    Moves.read(
        moves,
        new Moves.Reader() {
          @Override
          public void walk(int entityId, int[] coordinates) {
            Position[] points = new Position[coordinates.length / 3];
            for (int i = 0; i < points.length; i++) {
              points[i] = point(coordinates, 3 * i);
            }
            found.accept(
                entityId, (speed, heading) -> new Walk(List.of(points), time, speed, heading));
          }

          @Override
          public void steer(int entityId, int[] position, int heading, int speed, int event) {
            SteerEvent known =
                Objects.requireNonNullElse(SteerEvent.forNumber(event), SteerEvent.UNRECOGNIZED);
            Steering steering =
                new Steering(
                    point(position, 0), time, Math.floorMod(heading, 360), metres(speed), known);
            found.accept(entityId, (_, _) -> steering);
          }
        });
  }

  private static Position point(int[] centimetres, int at) {
    return new Position(
        metres(centimetres[at]), metres(centimetres[at + 1]), metres(centimetres[at + 2]));
  }
}
