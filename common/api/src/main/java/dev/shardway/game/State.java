package dev.shardway.game;

import com.google.protobuf.Message;
import java.util.function.UnaryOperator;

/** Holds components. Each must have been {@linkplain Game#add(Component...) added} to the game. */
public interface State {
  /** The value, or the component's default if there is none. */
  <T extends Message> T get(Component<T> component);

  boolean has(Component<?> component);

  /**
   * Throws, and changes nothing, if the value could not be saved or shown, or if waiting code read
   * the component and others have changed it since. {@link #update} is safe from the latter.
   */
  <T extends Message> void set(Component<T> component, T value);

  /** Sets the component to a function of its present value, and returns the result. */
  <T extends Message> T update(Component<T> component, UnaryOperator<T> change);

  void remove(Component<?> component);
}
