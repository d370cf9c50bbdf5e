package dev.shardway.game;

import java.util.regex.Pattern;

/** Names a game's own kind of actor, which the cluster runs on one of its Maps. Immutable. */
public final class Service {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w-]{0,63}");

  private final String name;
  private final boolean keyed;

  private Service(String name, boolean keyed) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "service \""
              + name
              + "\" needs a name of a letter and up to 63 letters, digits, - and _");
    }
    this.name = name;
    this.keyed = keyed;
  }

  /** One actor in the cluster, which is kept running. */
  public static Service single(String name) {
    return new Service(name, false);
  }

  /** One actor for each key. It starts at its first message, and stops 5 minutes after its last. */
  public static Service keyed(String name) {
    return new Service(name, true);
  }

  public String name() {
    return name;
  }

  public boolean isKeyed() {
    return keyed;
  }

  /** The actor of a single service. */
  public Address address() {
    if (keyed) {
      throw new IllegalStateException("service " + name + " needs a key");
    }
    return new Address.OfService(name, "");
  }

  /** The actor of a key, which has 1 to 128 characters and no control character. */
  public Address at(String key) {
    if (!keyed) {
      throw new IllegalStateException("service " + name + " takes no key");
    }
    if (key.isEmpty()) {
      throw new IllegalArgumentException("service " + name + " needs a key that is not empty");
    }
    return new Address.OfService(name, key);
  }

  @Override
  public String toString() {
    return name;
  }
}
