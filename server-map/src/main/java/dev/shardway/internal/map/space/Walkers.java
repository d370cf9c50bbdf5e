package dev.shardway.internal.map.space;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The entities that walk, and when each is next due to be looked at. The times lie side by side,
 * since reading every entity in each tick would cost a cache miss for each.
 */
final class Walkers {
  private final List<Entity> entities = new ArrayList<>();
  private final LongArrayList dueTimes = new LongArrayList();

  boolean isEmpty() {
    return entities.isEmpty();
  }

  /** Adds the entity, unless it walks already. */
  void setDue(Entity entity, long time) {
    if (entity.isWalking()) {
      dueTimes.set(entity.indexInWalkers, time);
    } else {
      entity.indexInWalkers = entities.size();
      entities.add(entity);
      dueTimes.add(time);
    }
  }

  /** The visitor says whether the entity still walks, and adds none. */
  void visitDue(long now, Predicate<Entity> stillWalks) {
    for (int i = 0; i < entities.size(); ) {
      if (now - dueTimes.getLong(i) < 0 || stillWalks.test(entities.get(i))) {
        i++;
      } else {
        removeAt(i);
      }
    }
  }

  private void removeAt(int index) {
    entities.get(index).indexInWalkers = -1;
    Entity last = entities.removeLast();
    long lastDue = dueTimes.popLong();
    if (index < entities.size()) {
      last.indexInWalkers = index;
      entities.set(index, last);
      dueTimes.set(index, lastDue);
    }
  }
}
