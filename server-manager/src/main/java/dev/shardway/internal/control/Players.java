package dev.shardway.internal.control;

import com.google.protobuf.Message;
import dev.shardway.game.Outcome;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.proto.EntitySighting;
import dev.shardway.internal.proto.G2M_Leave;
import dev.shardway.internal.proto.Gate_Announce;
import dev.shardway.internal.proto.Gate_Announced;
import dev.shardway.internal.proto.M2G_Leave;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.proto.Session_Kick;
import dev.shardway.internal.proto.Session_Kicked;
import dev.shardway.internal.proto.Unit_GetWhereabouts;
import dev.shardway.internal.proto.Unit_Whereabouts;
import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.Ban;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Finds, kicks and bans players, and speaks to them. Every method blocks. */
public record Players(Membership cluster, ControlLink link, StoreOnDemand store) {
  private static final Duration PATIENCE = Duration.ofSeconds(6);
  private static final int MAX_NAME = 64;

  /** {@code silent} names the Gates that did not answer. */
  public record Announced(int clients, List<String> silent) {}

  /** The accounts with that name, or with a character of that name or id. */
  public List<Player> find(String text) {
    checkName(text);
    Stream<UnitId> characters =
        Stream.concat(
            store.read(CharacterRecord.nameKey(text)).map(CharacterRecord::idIn).stream(),
            Stream.of(text.strip())
                .filter(id -> id.matches("[1-9][0-9]{0,17}"))
                .map(id -> new UnitId(Long.parseLong(id))));
    Stream<Key> owners =
        characters
            .flatMap(id -> store.read(CharacterRecord.key(id)).stream())
            .map(character -> new CharacterRecord(character).accountKey());
    return Stream.concat(owners, Stream.of(AccountRecord.key(text)))
        .distinct()
        .flatMap(key -> store.read(key).stream())
        .map(account -> describe(new AccountRecord(account)))
        .toList();
  }

  /** Ends the connection for good, and takes the character out of the world. Says how that went. */
  public String kick(String account, String reason) {
    Texts.checked("the reason", reason);
    return expel(account, reason.isBlank() ? "kicked by an operator" : reason, Optional.empty());
  }

  /** Kicks too. A length of zero is for ever. */
  public String ban(String account, String reason, Duration length) {
    Instant until = length.isZero() ? null : Instant.now().plus(length);
    Ban ban = new Ban(Texts.checked("the reason", reason), until);
    return expel(account, ban.text(), Optional.of(ban));
  }

  public String unban(String name) {
    while (true) {
      AccountRecord account = account(name);
      if (account.ban(Instant.now()).isEmpty()) {
        return account.name() + " was not banned";
      }
      if (store.write(account.unbanned())) {
        return account.name() + " is no longer banned";
      }
    }
  }

  public Announced announce(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("an announcement needs a text");
    }
    var order = Gate_Announce.newBuilder().setText(Texts.checked("an announcement", text)).build();
    Map<Member, CompletableFuture<Optional<List<Gate_Announced>>>> asked = new LinkedHashMap<>();
    for (Member gate : cluster.members(Role.GATE)) {
      asked.put(gate, link.askEachLoop(gate, order, Gate_Announced.class, PATIENCE));
    }
    int clients = 0;
    List<String> silent = new ArrayList<>();
    for (var gate : asked.entrySet()) {
      Optional<List<Gate_Announced>> replies = Errands.await(gate.getValue());
      clients += replies.orElse(List.of()).stream().mapToInt(Gate_Announced::getClients).sum();
      if (replies.isEmpty()) {
        silent.add(gate.getKey().id());
      }
    }
    return new Announced(clients, silent);
  }

  /** The write comes first: it fences the session out, whether or not its Gate hears of it. */
  private String expel(String name, String text, Optional<Ban> ban) {
    AccountRecord account;
    Write.Update taken;
    do {
      account = account(name);
      taken = account.kicked(ban);
    } while (!store.write(taken));
    InstanceId session = new InstanceId(account.document().owner());
    Session_Kick kick = Session_Kick.newBuilder().setReason(text).build();
    boolean wasConnected =
        cluster.find(session.incarnation()).isPresent()
            && link.errands().call(session, kick, Session_Kicked.class, PATIENCE)
                instanceof Outcome.Replied;
    // A unit that waits for its client has no session to take it along.
    G2M_Leave leave = G2M_Leave.newBuilder().setLoginEpoch(taken.document().epoch()).build();
    Outcome<M2G_Leave> left = askUnit(account, leave, M2G_Leave.class);
    return account.name()
        + (ban.isPresent() ? " is banned, and " : " ")
        + (wasConnected ? "was disconnected" : "was not connected")
        + (left instanceof Outcome.Unknown ? "; its character may still be in the world" : "");
  }

  private Player describe(AccountRecord account) {
    Outcome<Unit_Whereabouts> asked =
        askUnit(account, Unit_GetWhereabouts.getDefaultInstance(), Unit_Whereabouts.class);
    return new Player(
        account.name(),
        account.ban(Instant.now()).map(Ban::text).orElse(null),
        account.characters().stream()
            .map(each -> new Player.Persona(Long.toString(each.getId()), each.getName()))
            .toList(),
        asked instanceof Outcome.Replied<Unit_Whereabouts>(var found)
            ? placeOf(account, found)
            : null,
        asked instanceof Outcome.Unknown
            ? "Location or the character's Map does not answer"
            : null);
  }

  private Player.Whereabouts placeOf(AccountRecord account, Unit_Whereabouts found) {
    SceneSummary scene = found.getScene();
    EntitySighting entity = found.getEntity();
    return new Player.Whereabouts(
        Long.toString(entity.getCharacter()),
        Long.toUnsignedString(scene.getId()),
        scene.getMapName(),
        scene.getLine(),
        scene.getInstance(),
        entity.getX(),
        entity.getY(),
        entity.getZ(),
        processOf(scene.getId()),
        found.getConnected() ? processOf(account.document().owner()) : null);
  }

  private String processOf(long actor) {
    return cluster.find(new InstanceId(actor).incarnation()).map(Member::id).orElse("unknown");
  }

  private <R extends Message> Outcome<R> askUnit(
      AccountRecord account, Message request, Class<R> reply) {
    return account
        .lastCharacter()
        .map(id -> link.errands().call(link.locate(id), request, reply, PATIENCE))
        .orElse(new Outcome.NotDelivered<>("it has never played"));
  }

  private AccountRecord account(String name) {
    checkName(name);
    return store
        .read(AccountRecord.key(name))
        .map(AccountRecord::new)
        .orElseThrow(() -> new NoSuchElementException("there is no account \"" + name + "\""));
  }

  private static void checkName(String name) {
    if (name.isBlank() || name.length() > MAX_NAME) {
      throw new IllegalArgumentException("a name has 1 to " + MAX_NAME + " characters");
    }
    Texts.checked("a name", name);
  }
}
