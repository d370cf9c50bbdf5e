package dev.shardway.game;

import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * A kind of state that an entity, a scene, a service or an account may have. Its name is its
 * identity: in memory, in the store and on the wire. Immutable.
 */
public final class Component<T extends Message> {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w-]{0,63}");

  private final String name;
  private final T defaultValue;
  private final boolean saved;
  private final Viewers viewers;

  /** The first leads to version 2. */
  private final List<UnaryOperator<T>> migrations;

  private Component(
      String name,
      T defaultValue,
      boolean saved,
      Viewers viewers,
      List<UnaryOperator<T>> migrations) {
    this.name = name;
    this.defaultValue = defaultValue;
    this.saved = saved;
    this.viewers = viewers;
    this.migrations = migrations;
  }

  /** A component that follows its character through transfers, and is neither saved nor shown. */
  public static <T extends Message> Component<T> of(String name, T defaultValue) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "component \""
              + name
              + "\" needs a name of a letter and up to 63 letters, digits, - and _");
    }
    return new Component<>(name, defaultValue, false, Viewers.NOBODY, List.of());
  }

  /** The same component, saved with its character, its service, its account or its saved scene. */
  public Component<T> saved() {
    return new Component<>(name, defaultValue, true, viewers, migrations);
  }

  /** The same component, with its changes sent to clients once a tick. */
  public Component<T> shownTo(Viewers viewers) {
    return new Component<>(name, defaultValue, saved, viewers, migrations);
  }

  /**
   * The same component at its next version; the first is 1. A value of the version before passes
   * through the migration when it is loaded. A build refuses a value above its own version.
   */
  public Component<T> version(int version, UnaryOperator<T> migration) {
    if (version != version() + 1) {
      throw new IllegalArgumentException(
          "component \"%s\" needs version %d next, not %d".formatted(name, version() + 1, version));
    }
    List<UnaryOperator<T>> longer = new ArrayList<>(migrations);
    longer.add(migration);
    return new Component<>(name, defaultValue, saved, viewers, List.copyOf(longer));
  }

  public int version() {
    return migrations.size() + 1;
  }

  /** Brings a value of an earlier version up to this one. */
  public T migrate(T value, int fromVersion) {
    T migrated = value;
    for (UnaryOperator<T> migration : migrations.subList(fromVersion - 1, migrations.size())) {
      migrated = migration.apply(migrated);
    }
    return migrated;
  }

  public String name() {
    return name;
  }

  /** What a holder without this component reads. */
  public T defaultValue() {
    return defaultValue;
  }

  public boolean isSaved() {
    return saved;
  }

  public Viewers viewers() {
    return viewers;
  }

  @Override
  public String toString() {
    return name;
  }
}
