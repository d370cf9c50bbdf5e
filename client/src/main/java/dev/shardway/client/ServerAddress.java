package dev.shardway.client;

import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a Realm or a Gate listens. */
record ServerAddress(String role, String host, int port) {
  private static final Pattern FORM = Pattern.compile("(\\[[\\w:.%-]+]|[\\w.-]+):([0-9]{1,5})");

  static ServerAddress parse(String role, String text) {
    Matcher parts = FORM.matcher(text.strip());
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > 0xFFFF) {
      throw new IllegalArgumentException(
          "the " + role + "'s address \"" + text + "\" is not host:port or [ipv6]:port");
    }
    return new ServerAddress(role, parts.group(1), port);
  }

  /** Blocks if the host is a name. */
  InetSocketAddress resolve() {
    return new InetSocketAddress(host, port);
  }

  @Override
  public String toString() {
    return "the " + role + " at " + host + ":" + port;
  }
}
