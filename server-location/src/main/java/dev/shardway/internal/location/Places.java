package dev.shardway.internal.location;

import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.proto.Whereabouts;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;

/** Where ids live. Reports from different Maps can overtake each other: the higher epoch wins. */
final class Places {
  private final Long2ObjectOpenHashMap<Whereabouts> byId = new Long2ObjectOpenHashMap<>();

  /** When each id that is between two actors left the first, oldest first. */
  private final Long2LongLinkedOpenHashMap movingSince = new Long2LongLinkedOpenHashMap();

  /** The instance id, or 0 if the id is unknown or moving. */
  long find(long id) {
    Whereabouts place = byId.get(id);
    return place == null || isMoving(id) ? 0 : place.getInstance();
  }

  boolean isMoving(long id) {
    return movingSince.containsKey(id);
  }

  void register(Whereabouts place) {
    Whereabouts known = byId.get(place.getId());
    if (known == null || known.getEpoch() < place.getEpoch()) {
      byId.put(place.getId(), place);
      movingSince.remove(place.getId());
    }
  }

  void move(Whereabouts from, long now) {
    if (from.equals(byId.get(from.getId()))) {
      movingSince.put(from.getId(), now);
    }
  }

  void remove(Whereabouts place) {
    if (byId.remove(place.getId(), place)) {
      movingSince.remove(place.getId());
    }
  }

  /** Gives up on moves that began before the given time: their targets must have died. */
  void expireMoves(long before) {
    while (!movingSince.isEmpty() && movingSince.get(movingSince.firstLongKey()) < before) {
      byId.remove(movingSince.firstLongKey());
      movingSince.removeFirstLong();
    }
  }

  void forgetLoop(InstanceId loop) {
    byId.values()
        .removeIf(
            place ->
                !isMoving(place.getId())
                    && new InstanceId(place.getInstance()).loop().equals(loop));
  }
}
