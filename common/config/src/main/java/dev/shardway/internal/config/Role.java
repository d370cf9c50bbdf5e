package dev.shardway.internal.config;

import java.util.Locale;

/** The job of a process. */
public enum Role {
  REALM,
  GATE,
  MAP,
  LOCATION,
  PATCH,
  MANAGER;

  /** The name in files, on the command line and in reports. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
