package dev.shardway.internal.realm;

import static dev.shardway.internal.node.Errands.await;

import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Outcome;
import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.node.Balancer;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.G2R_GetLoginKey;
import dev.shardway.internal.proto.R2G_GetLoginKey;
import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.Names;
import dev.shardway.internal.records.UnitId;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.R2C_Login;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A login from the password to the Gate's key. Every method blocks. */
final class Logins {
  private static final int MAX_NAME = 64;
  private static final int MAX_PASSWORD = 256;
  private static final Duration GATE_TIMEOUT = Duration.ofSeconds(3);

  private final Node node;
  private final Passwords passwords;
  private final Balancer gates;

  Logins(Node node, Passwords passwords) {
    this.node = node;
    this.passwords = passwords;
    gates = new Balancer(node, Role.GATE, Member::players);
  }

  R2C_Login logIn(String name, String password) {
    checkForm(name, password);
    Optional<AccountRecord> account = find(name);
    if (account.isEmpty() && node.config().passwords().createAccountsAtLogin()) {
      if (create(name, password)) {
        return ticketFor(name);
      }
      account = find(name);
    }
    if (account.isEmpty()) {
      // Takes as long as a wrong password, so that the delay tells nobody which accounts exist.
      passwords.hash(password);
    } else if (passwords.matches(password, account.get().passwordHash())) {
      return ticketFor(name);
    }
    throw new Refusal(ErrorCode.WRONG_PASSWORD, "wrong account or password");
  }

  private static void checkForm(String name, String password) {
    if (name.length() > MAX_NAME
        || Names.fold(name).isEmpty()
        || Names.fold(name).length() > 2 * MAX_NAME
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new Refusal(
          ErrorCode.BAD_REQUEST,
          "an account's name has 1 to " + MAX_NAME + " characters, and no control character");
    }
    if (password.isEmpty() || password.length() > MAX_PASSWORD) {
      throw new Refusal(
          ErrorCode.BAD_REQUEST, "a password has 1 to " + MAX_PASSWORD + " characters");
    }
  }

  private Optional<AccountRecord> find(String name) {
    return await(node.store().read(AccountRecord.key(name))).map(AccountRecord::new);
  }

  /** Returns false if another login made the account first. */
  private boolean create(String name, String password) {
    String hash = passwords.hash(password);
    long id = await(node.store().next(UnitId.COUNTER));
    return await(
        node.store().write(new Write.Insert(AccountRecord.create(id, name, hash).document())));
  }

  private R2C_Login ticketFor(String name) {
    R2G_GetLoginKey request = R2G_GetLoginKey.newBuilder().setAccount(name).build();
    for (Set<Integer> tried = new HashSet<>(); ; ) {
      InstanceId gate =
          gates
              .pick(tried)
              .orElseThrow(() -> new Refusal(ErrorCode.UNAVAILABLE, "no Gate is ready"));
      if (node.errands().call(gate, request, G2R_GetLoginKey.class, GATE_TIMEOUT)
          instanceof Outcome.Replied<G2R_GetLoginKey>(var reply)) {
        return R2C_Login.newBuilder().setAddress(reply.getAddress()).setKey(reply.getKey()).build();
      }
      tried.add(gate.incarnation());
    }
  }
}
