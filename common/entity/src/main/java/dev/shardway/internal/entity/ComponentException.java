package dev.shardway.internal.entity;

/** A value cannot be set, or a stored one cannot be loaded. Nothing was changed. */
public final class ComponentException extends RuntimeException {
  ComponentException(String component, String problem) {
    super("component \"" + component + "\" " + problem);
  }
}
