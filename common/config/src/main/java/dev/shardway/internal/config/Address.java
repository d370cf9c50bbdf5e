package dev.shardway.internal.config;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host's name or IP address, and a port. To listen on port 0 takes any free port. */
public record Address(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("(?:\\[([0-9a-fA-F:.]+(?:%[\\w.-]+)?)]|([\\w.-]{1,253})):([0-9]{1,5})");
  private static final Pattern DOTTED = Pattern.compile("(0|[1-9]\\d*)(\\.(0|[1-9]\\d*)){3}");
  private static final Pattern NUMERIC = Pattern.compile("[0-9.]+|.*:.*");

  public Address {
    if (port < 0 || port > 65535) {
      throw new IllegalArgumentException("port " + port + " is not between 0 and 65535");
    }
  }

  /** Reads {@code host:port} or {@code [ipv6]:port}, without asking DNS. */
  public static Address parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException("\"" + text + "\" is not host:port or [ipv6]:port");
    }
    String host = Objects.requireNonNullElse(parts.group(1), parts.group(2));
    // The JDK would read 10.0.1 as 10.0.0.1, and a lone port as an address.
    if (host.matches("[0-9.]+") && !DOTTED.matcher(host).matches()) {
      throw new IllegalArgumentException("\"" + host + "\" is not an IP address");
    }
    Address address = new Address(host, Integer.parseInt(parts.group(3)));
    try {
      address.literal();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("\"" + host + "\" is not an IP address", e);
    }
    return address;
  }

  /** Resolves the host, which blocks if it is a name. */
  public InetSocketAddress socket() {
    return new InetSocketAddress(host, port);
  }

  /** Whether this stands for every interface, like 0.0.0.0. */
  public boolean isWildcard() {
    return literal().filter(InetAddress::isAnyLocalAddress).isPresent();
  }

  /** Whether this is reachable from its own machine alone. */
  public boolean isLoopback() {
    return host.equalsIgnoreCase("localhost")
        || literal().filter(InetAddress::isLoopbackAddress).isPresent();
  }

  private Optional<InetAddress> literal() {
    return NUMERIC.matcher(host).matches()
        ? Optional.of(InetAddress.ofLiteral(host))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
