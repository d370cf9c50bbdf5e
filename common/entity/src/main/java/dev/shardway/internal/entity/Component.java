package dev.shardway.internal.entity;

import com.google.protobuf.Message;
import java.util.regex.Pattern;

/**
 * A kind of state that an entity may have. Its name is its identity, in memory and in the store.
 */
public final class Component<T extends Message> {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w-]{0,63}");

  private final String name;
  private final T defaultValue;
  private final Shape shape;
  private final boolean saved;
  private final int version;

  private Component(String name, T defaultValue, Shape shape, boolean saved, int version) {
    this.name = name;
    this.defaultValue = defaultValue;
    this.shape = shape;
    this.saved = saved;
    this.version = version;
  }

  /** A component that follows its entity through transfers, but is not saved. */
  public static <T extends Message> Component<T> of(String name, T defaultValue) {
    if (!NAME.matcher(name).matches()) {
      throw new ComponentException(
          name, "needs a name of a letter and up to 63 letters, digits, - and _");
    }
    return new Component<>(
        name, defaultValue, Shape.of(name, defaultValue.getDescriptorForType()), false, 1);
  }

  /** The same component, saved with its entity. */
  public Component<T> saved() {
    return new Component<>(name, defaultValue, shape, true, version);
  }

  /** The same component at another version than 1. A build refuses one above its own. */
  public Component<T> version(int version) {
    if (version < 1) {
      throw new ComponentException(name, "needs a version of 1 or more, not " + version);
    }
    return new Component<>(name, defaultValue, shape, saved, version);
  }

  public int version() {
    return version;
  }

  public String name() {
    return name;
  }

  /** What an entity without this component reads. */
  public T defaultValue() {
    return defaultValue;
  }

  public boolean isSaved() {
    return saved;
  }

  Shape shape() {
    return shape;
  }

  @SuppressWarnings("unchecked") // Checked by hand, to give a message that names the component.
  T cast(Message value) {
    if (value.getClass() != defaultValue.getClass()) {
      throw new ComponentException(
          name,
          "is used both as %s and as %s"
              .formatted(value.getClass().getName(), defaultValue.getClass().getName()));
    }
    return (T) value;
  }

  @Override
  public String toString() {
    return name;
  }
}
