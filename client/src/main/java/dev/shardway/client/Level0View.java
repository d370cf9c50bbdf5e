package dev.shardway.client;

import com.google.protobuf.Message;
import dev.shardway.proto.EntityInfo;
import dev.shardway.proto.M2C_CreateUnits;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.UnitInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The view at level 0, which has players alone, and no message that removes one. */
final class Level0View extends View {
  private static final int METRES_PER_SECOND = 5;
  private static final long NO_TRANSFER = -1;

  /** When each unit was last announced, as a count of announcements. */
  private final Map<Long, Long> announced = new HashMap<>();

  private volatile long announcements;
  private long transferMark = NO_TRANSFER;

  Level0View(Session session) {
    super(session);
  }

  @Override
  void apply(Message message, long time) {
    if (message instanceof M2C_PathfindingResult path) {
      List<Position> points = pointsOf(path);
      Entity known = entities.get(path.getId());
      Entity entity = known == null ? announce(path.getId(), points.getFirst()) : known;
      change(entity, new Walk(points, time, METRES_PER_SECOND, entity.motion.headingAt(time)));
    } else if (message instanceof M2C_CreateUnits created) {
      for (UnitInfo unit : created.getUnitsList()) {
        announce(unit.getUnitId(), new Position(unit.getX(), unit.getY(), unit.getZ()));
      }
      forgetFormerMap();
    }
  }

  long mark() {
    return announcements;
  }

  /**
   * The units of the former map go by their age: announced before the mark. Only a new announcement
   * of the player's own unit shows that the map did change, and that may come before or after the
   * transfer's reply.
   */
  void transferred(long mark) {
    transferMark = mark;
    forgetFormerMap();
  }

  static List<Position> pointsOf(M2C_PathfindingResult path) {
    int waypoints = Math.min(path.getXsCount(), Math.min(path.getYsCount(), path.getZsCount()));
    List<Position> points = new ArrayList<>();
    points.add(new Position(path.getX(), path.getY(), path.getZ()));
    for (int i = 0; i < waypoints; i++) {
      points.add(new Position(path.getXs(i), path.getYs(i), path.getZs(i)));
    }
    return List.copyOf(points);
  }

  private void forgetFormerMap() {
    if (transferMark == NO_TRANSFER || announced.getOrDefault(ownId, 0L) <= transferMark) {
      return;
    }
    announced.values().removeIf(when -> when <= transferMark);
    transferMark = NO_TRANSFER;
    List.copyOf(entities.keySet()).stream()
        .filter(id -> !announced.containsKey(id))
        .forEach(this::remove);
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
  private Entity announce(long id, Position at) {
    EntityInfo info =
        EntityInfo.newBuilder().setCharacterId(id).setSpeed(100 * METRES_PER_SECOND).build();
    Entity entity = new Entity(id, info, Walk.standing(at, 0));
    announced.put(id, ++announcements);
    add(entity);
    return entity;
  }
}
