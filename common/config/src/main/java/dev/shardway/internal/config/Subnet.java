package dev.shardway.internal.config;

import java.math.BigInteger;
import java.net.InetAddress;

/** The IP addresses that share their first bits with {@code base}. */
public record Subnet(InetAddress base, int bits) {
  /** Reads an IP address with an optional {@code /bits}, or throws IllegalArgumentException. */
  static Subnet parse(String text) {
    String[] parts = text.split("/", 2);
    String host = parts[0].contains(":") ? "[" + parts[0] + "]" : parts[0];
    // Address refuses the short forms of IPv4 that the JDK takes.
    InetAddress base = InetAddress.ofLiteral(Address.parse(host + ":0").host());
    int width = base.getAddress().length * Byte.SIZE;
    int bits = parts.length == 1 ? width : Integer.parseInt(parts[1]);
    if (bits < 1 || bits > width) {
      throw new IllegalArgumentException("/" + bits + " is not between 1 and " + width);
    }
    return new Subnet(base, bits);
  }

  public boolean contains(InetAddress address) {
    return address.getAddress().length == base.getAddress().length
        && prefix(address).equals(prefix(base));
  }

  private BigInteger prefix(InetAddress address) {
    byte[] bytes = address.getAddress();
    return new BigInteger(1, bytes).shiftRight(bytes.length * Byte.SIZE - bits);
  }

  @Override
  public String toString() {
    return base.getHostAddress() + "/" + bits;
  }
}
