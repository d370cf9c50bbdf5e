package dev.shardway.internal.cluster;

import dev.shardway.internal.cluster.Member.State;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.Role;
import java.util.Arrays;
import java.util.Locale;

/** A member as its node holds it. */
final class MemberJson {
  private MemberJson() {}

  static byte[] encode(Member member) {
    return FlatJson.write(
        json -> {
          json.writeNumberField("incarnation", member.incarnation());
          json.writeStringField("id", member.id());
          json.writeStringField("role", member.role().label());
          json.writeStringField("host", member.host());
          json.writeNumberField("pid", member.pid());
          json.writeStringField("inner", member.inner().toString());
          if (member.client() != null) {
            json.writeStringField("client", member.client().toString());
          }
          json.writeNumberField("loops", member.loops());
          json.writeStringField("state", member.state().label());
          json.writeNumberField("players", member.players());
        });
  }

  static Member decode(byte[] data) {
    FlatJson json = new FlatJson(data);
    return new Member(
        json.integer("incarnation"),
        json.text("id"),
        Role.valueOf(json.text("role").toUpperCase(Locale.ROOT)),
        json.text("host"),
        Long.parseLong(json.text("pid")),
        Address.parse(json.text("inner")),
        json.optional("client").map(Address::parse).orElse(null),
        json.integer("loops"),
        state(json.text("state")),
        json.integer("players"));
  }

  /** A state that a later build added counts as alive, but wanting no new work. */
  private static State state(String label) {
    return Arrays.stream(State.values())
        .filter(state -> state.label().equals(label))
        .findAny()
        .orElse(State.STOPPING);
  }
}
