package dev.shardway.client;

import com.google.protobuf.Message;
import dev.shardway.proto.M2C_CreateUnits;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.UnitInfo;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The units that a session knows. Its network thread changes it, and any thread may read. */
final class View {
  private record Transfer(long mark, long ownId) {}

  final Map<Long, Unit> units = new ConcurrentHashMap<>();

  private final Session session;
  private final SessionListener listener;
  private volatile long announcements;
  private @Nullable Transfer transfer;

  View(Session session, SessionListener listener) {
    this.session = session;
    this.listener = listener;
  }

  void apply(Message message) {
    if (message instanceof M2C_PathfindingResult path) {
      Walk walk = Walk.of(path, System.nanoTime());
      Unit unit = units.get(path.getId());
      if (unit == null) {
        unit = enter(path.getId(), walk);
      }
      unit.walk = walk;
      listener.onUnitMoved(session, unit);
    } else if (message instanceof M2C_CreateUnits created) {
      long now = System.nanoTime();
      for (UnitInfo info : created.getUnitsList()) {
        Position at = new Position(info.getX(), info.getY(), info.getZ());
        enter(info.getUnitId(), new Walk(List.of(at), now));
      }
      forgetFormerMap();
    }
  }

  long mark() {
    return announcements;
  }

  /**
   * Level 0 removes no units, so those of the former map go by their age: announced before the
   * mark. Only a new announcement of the player's own unit shows that the map did change, and that
   * may come before or after the transfer's reply.
   */
  void transferred(long mark, long ownId) {
    transfer = new Transfer(mark, ownId);
    forgetFormerMap();
  }

  private void forgetFormerMap() {
    Transfer latest = transfer;
    Unit own = latest == null ? null : units.get(latest.ownId);
    if (latest == null || own == null || own.announcement <= latest.mark) {
      return;
    }
    transfer = null;
    for (Unit unit : List.copyOf(units.values())) {
      if (unit.announcement <= latest.mark) {
        units.remove(unit.id());
        listener.onUnitLeft(session, unit);
      }
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
  private Unit enter(long id, Walk walk) {
    Unit unit = units.computeIfAbsent(id, _ -> new Unit(id, walk));
    unit.walk = walk;
    unit.announcement = ++announcements;
    listener.onUnitEntered(session, unit);
    return unit;
  }
}
