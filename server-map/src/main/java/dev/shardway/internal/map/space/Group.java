package dev.shardway.internal.map.space;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The entities that went from one cell to another in a tick, or stayed in one. Every watcher sees
 * all of them or none, so what is said about them is encoded once.
 */
public final class Group {
  /** Null for entities that appear, or become public. */
  final @Nullable Cell from;

  /** Null for entities that vanish, or hide. */
  final @Nullable Cell to;

  final List<Entity> members;
  final List<Entity> changed = new ArrayList<>();

  private int dueTracks;
  private boolean hasNewsOfGame;
  private boolean hasImportantNews;
  private boolean hasLevel1Pictures;

  Group(@Nullable Cell from, @Nullable Cell to, List<Entity> members) {
    this.from = from;
    this.to = to;
    this.members = members;
  }

  /** A group of the view cap's or the layers' choosing. Those in a cell follow its track. */
  static Group of(@Nullable Cell cell, List<Entity> entities) {
    Group group = new Group(cell, cell, entities);
    entities.stream().filter(entity -> entity.changed).forEach(group::addChanged);
    return group;
  }

  /** Those that leave a view, with the last news of such of them as it may still have. */
  static Group leaving(List<Entity> entities, Predicate<Entity> mayBeHeard) {
    Group group = new Group(null, null, entities);
    entities.stream()
        .filter(entity -> entity.changed)
        .filter(mayBeHeard)
        .forEach(group::addChanged);
    return group;
  }

  Group without(Entity entity) {
    if (!members.contains(entity)) {
      return this;
    }
    Group group = new Group(from, to, members.stream().filter(other -> other != entity).toList());
    changed.stream().filter(other -> other != entity).forEach(group::addChanged);
    return group;
  }

  void addChanged(Entity entity) {
    changed.add(entity);
    dueTracks |= entity.dueTracks;
    hasImportantNews |= entity.isImportant;
    hasLevel1Pictures |= entity.level1Picture != null;
    hasNewsOfGame |=
        entity.hasNewInfo || !entity.changedComponents.isEmpty() || !entity.shouts.isEmpty();
  }

  /** Whether a member has a move on that track. */
  public boolean isDue(Track track) {
    return (dueTracks & track.bit()) != 0;
  }

  /** Whether a member has new info, a changed component or a shout. */
  public boolean hasNewsOfGame() {
    return hasNewsOfGame;
  }

  /** Level 1 carries a steered entity on only until its next move is due. */
  boolean hasUrgentNews(int level) {
    return hasImportantNews || (level == 1 && hasLevel1Pictures);
  }

  /** Whether it was and is at least so many metres from all of that cell. */
  boolean isFarFrom(Cell watched, float metres) {
    return (from != null || to != null)
        && (from == null || from.gapTo(watched) >= metres)
        && (to == null || to.gapTo(watched) >= metres);
  }

  public List<Entity> members() {
    return members;
  }

  /** The members that have news, such as a walk or a leg of one. */
  public List<Entity> changed() {
    return changed;
  }
}
