package dev.shardway.internal.map.space;

import dev.shardway.game.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Watchers of one gallery who are told the same in a tick. */
public final class Audience {
  /** In metres. */
  private static final float NEAR = 20;

  /** Of more news in the cells next to a watcher's, some is nearly always near it. */
  private static final int MOST_MEASURED = 8;

  final Gallery gallery;
  private final List<Watcher> watchers;
  private final boolean isFirstView;
  private final List<Group> entering = new ArrayList<>(0);
  private final List<Group> staying = new ArrayList<>(0);
  private final List<Group> leaving = new ArrayList<>(0);

  Audience(Gallery gallery, List<Watcher> watchers, boolean isFirstView) {
    this.gallery = gallery;
    this.watchers = watchers;
    this.isFirstView = isFirstView;
  }

  public List<Watcher> watchers() {
    return watchers;
  }

  /** Their protocol level. */
  public int level() {
    return gallery.kind.level();
  }

  /** Whether their clients have never been shown a unit. */
  public boolean isFirstView() {
    return isFirstView;
  }

  public List<Group> entering() {
    return entering;
  }

  public List<Group> staying() {
    return staying;
  }

  public List<Group> leaving() {
    return leaving;
  }

  public Track trackOf(Group group) {
    return gallery.trackOf(group.to == null ? gallery.cell : group.to);
  }

  /** Picks those whose news is all from afar, and may come late. Level 0's moves carry no time. */
  public Predicate<Watcher> hasOnlyFarNews(long now) {
    if (level() == 0 || !areFar(entering) || !areFar(leaving)) {
      return _ -> false;
    }
    List<Point> nearby = new ArrayList<>(0);
    for (Group group : staying) {
      if (!group.isDue(trackOf(group)) && !group.hasNewsOfGame()) {
        continue;
      }
      if (group.hasUrgentNews(level())) {
        return _ -> false;
      }
      if (!group.isFarFrom(gallery.cell, NEAR)) {
        if (nearby.size() + group.changed.size() > MOST_MEASURED) {
          return _ -> false;
        }
        group.changed.forEach(entity -> nearby.add(entity.walk.positionAt(now)));
      }
    }
    return watcher -> nearby.isEmpty() || isFarFromAll(watcher.self.walk.positionAt(now), nearby);
  }

  private static boolean isFarFromAll(Point watcher, List<Point> others) {
    for (Point other : others) {
      if (watcher.groundDistance(other) <= NEAR) {
        return false;
      }
    }
    return true;
  }

  private boolean areFar(List<Group> groups) {
    for (Group group : groups) {
      if (!group.isFarFrom(gallery.cell, NEAR)) {
        return false;
      }
      for (Entity member : group.members) {
        if (member.isImportant) {
          return false;
        }
      }
    }
    return true;
  }

  /** With no news yet, for some of its watchers. */
  Audience part(List<Watcher> some) {
    return new Audience(gallery, some, isFirstView);
  }

  void note(Group group, boolean seenBefore, boolean seenNow) {
    if (group.members.isEmpty()) {
      return;
    }
    if (seenNow && !seenBefore) {
      entering.add(group);
    } else if (seenBefore && !seenNow) {
      leaving.add(group);
    } else if (seenNow && !group.changed.isEmpty()) {
      staying.add(group);
    }
  }

  Audience noting(List<Group> entered, List<Group> stayed, List<Group> left) {
    entered.forEach(group -> note(group, false, true));
    stayed.forEach(group -> note(group, true, true));
    left.forEach(group -> note(group, true, false));
    return this;
  }

  boolean hasNews() {
    return !watchers.isEmpty() && (!entering.isEmpty() || !staying.isEmpty() || !leaving.isEmpty());
  }
}
