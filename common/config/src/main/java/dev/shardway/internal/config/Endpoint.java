package dev.shardway.internal.config;

/** Where a process listens, and where others are told to find it. */
public record Endpoint(Address listen, Address advertise) {
  public static Endpoint of(Address address) {
    return new Endpoint(address, address);
  }

  /** The address to publish once listening: an advertised port of 0 stands for the bound one. */
  public Address advertised(int boundPort) {
    return advertise.port() == 0 ? new Address(advertise.host(), boundPort) : advertise;
  }
}
