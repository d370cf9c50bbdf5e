package dev.shardway.internal.control;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.Message;
import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.characters.CharacterLives;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.proto.EntitySighting;
import dev.shardway.internal.proto.G2M_Leave;
import dev.shardway.internal.proto.Gate_Announce;
import dev.shardway.internal.proto.Gate_Announced;
import dev.shardway.internal.proto.M2G_Leave;
import dev.shardway.internal.proto.Realm_MakePassword;
import dev.shardway.internal.proto.Realm_Password;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.proto.Seat;
import dev.shardway.internal.proto.Session_Kick;
import dev.shardway.internal.proto.Session_Kicked;
import dev.shardway.internal.proto.Unit_GetWhereabouts;
import dev.shardway.internal.proto.Unit_Whereabouts;
import dev.shardway.internal.proto.Usher_Release;
import dev.shardway.internal.proto.Usher_Released;
import dev.shardway.internal.records.AccountRecord;
import dev.shardway.internal.records.AccountState;
import dev.shardway.internal.records.Ban;
import dev.shardway.internal.records.BsonBytes;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Names;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.store.Write;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.BsonDocument;

/** Finds, kicks and bans players, and speaks to them. Every method blocks. */
public record Players(Membership cluster, ControlLink link, StoreOnDemand store) {
  private static final Duration PATIENCE = Duration.ofSeconds(6);
  private static final Duration SEAT_PATIENCE = Duration.ofSeconds(2);
  private static final int MAX_NAME = 64;

  /** {@code silent} names the Gates that did not answer. */
  public record Announced(int clients, List<String> silent) {}

  /** {@code password} is stored only as its hash. */
  public record Reset(String result, String password) {}

  /** The accounts with that name, or with a character of that name or id. */
  public List<Player> find(String text, boolean withComponents) {
    Stream<Key> owners = charactersCalled(text).map(CharacterRecord::accountKey);
    return Stream.concat(owners, Names.keyIfAny(text, AccountRecord::key).stream())
        .distinct()
        .flatMap(key -> store.read(key).stream())
        .map(account -> describe(new AccountRecord(account), withComponents))
        .toList();
  }

  /** Ends the connection for good, and takes the character out of the world. Says how that went. */
  public String kick(String account, String reason) {
    Texts.checked("the reason", reason);
    return expel(
        account,
        reason.isBlank() ? "kicked by an operator" : reason,
        found -> found.kicked(Optional.empty()),
        " ");
  }

  /** Kicks too. A length of zero is for ever. */
  public String ban(String account, String reason, Duration length) {
    Instant until = length.isZero() ? null : Instant.now().plus(length);
    Ban ban = new Ban(Texts.checked("the reason", reason), until);
    return expel(account, ban.text(), found -> found.kicked(Optional.of(ban)), " is banned, and ");
  }

  /** Gives the account a random password, and kicks it. */
  public Reset resetPassword(String account) {
    Realm_Password made = inventPassword();
    String result =
        expel(
            account,
            "the password was reset",
            found -> found.withPassword(made.getHash()).kicked(Optional.empty()),
            " has a new password, and ");
    return new Reset(result, made.getPassword());
  }

  /** Brings a deleted character back, by its name or id. */
  public String restore(String text, ClusterConfig config) {
    List<CharacterRecord> deleted =
        charactersCalled(text).filter(CharacterRecord::isDeleted).toList();
    if (deleted.isEmpty()) {
      throw new NoSuchElementException(
          "there is no character \"" + text + "\" that is deleted and can be restored");
    }
    // A name may be all digits, and a character's id is the last word on that.
    CharacterRecord character =
        new CharacterLives(store.open(), config).restore(deleted.getLast().id(), Instant.now());
    return character.name() + " is restored to the account " + character.account();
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
  private String expel(
      String name, String text, Function<AccountRecord, Write.Update> taking, String done) {
    AccountRecord account;
    Write.Update taken;
    do {
      account = account(name);
      taken = taking.apply(account);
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
    if (!wasConnected) {
      releaseSeat(account);
    }
    return account.name()
        + done
        + (wasConnected ? "was disconnected" : "was not connected")
        + (left instanceof Outcome.Unknown ? "; its character may still be in the world" : "");
  }

  /** At a Realm that does not hear of it, the seat comes free when its grace period ends. */
  private void releaseSeat(AccountRecord account) {
    Seat seat =
        Seat.newBuilder().setAccount(account.id()).setEpoch(account.document().epoch()).build();
    Usher_Release release = Usher_Release.newBuilder().setSeat(seat).build();
    cluster.members(Role.REALM).stream()
        .map(realm -> InstanceId.service(realm.incarnation(), 0))
        .map(usher -> link.ask(usher, release, Usher_Released.class, SEAT_PATIENCE))
        .toList()
        .forEach(Errands::await);
  }

  private Realm_Password inventPassword() {
    for (Member realm : cluster.members(Role.REALM)) {
      Outcome<Realm_Password> outcome =
          link.errands()
              .call(
                  InstanceId.service(realm.incarnation(), 0),
                  Realm_MakePassword.getDefaultInstance(),
                  Realm_Password.class,
                  PATIENCE);
      if (outcome instanceof Outcome.Replied || outcome instanceof Outcome.Refused) {
        return outcome.orThrow();
      }
    }
    throw new Refusal(ErrorCode.UNAVAILABLE, "no Realm answers");
  }

  private Stream<CharacterRecord> charactersCalled(String text) {
    checkName(text);
    return Stream.concat(
            store.readNamed(text, CharacterRecord::nameKey).map(CharacterRecord::idIn).stream(),
            Stream.of(text.strip())
                .filter(id -> id.matches("[1-9][0-9]{0,17}"))
                .map(id -> new UnitId(Long.parseLong(id))))
        .flatMap(id -> character(id).stream());
  }

  private Optional<CharacterRecord> character(UnitId id) {
    return store.read(CharacterRecord.key(id)).map(CharacterRecord::new);
  }

  private Player describe(AccountRecord account, boolean withComponents) {
    Unit_GetWhereabouts question =
        Unit_GetWhereabouts.newBuilder().setWithComponents(withComponents).build();
    Outcome<Unit_Whereabouts> asked = askUnit(account, question, Unit_Whereabouts.class);
    Optional<Unit_Whereabouts> playing =
        asked instanceof Outcome.Replied<Unit_Whereabouts>(var found)
            ? Optional.of(found)
            : Optional.empty();
    Optional<Ban> ban = account.ban(Instant.now());
    return new Player(
        account.name(),
        ban.map(Ban::text).orElse(null),
        ban.map(Ban::until).map(end -> end.truncatedTo(ChronoUnit.SECONDS).toString()).orElse(null),
        account.characters().stream()
            .map(
                each ->
                    new Player.Persona(
                        Long.toString(each.getId()),
                        each.getName(),
                        withComponents ? componentsOf(new UnitId(each.getId()), playing) : null))
            .toList(),
        account.deleted().stream()
            .flatMap(id -> character(id).stream())
            .flatMap(each -> deleted(each, withComponents).stream())
            .toList(),
        playing.map(found -> placeOf(account, found)).orElse(null),
        asked instanceof Outcome.Unknown ? "Location or the character's Map does not answer" : null,
        withComponents
            ? ComponentJson.of(
                AccountState.of(account.account(), store.read(AccountState.key(account.account())))
                    .components())
            : null,
        withComponents ? account.claims() : null);
  }

  private JsonNode componentsOf(UnitId id, Optional<Unit_Whereabouts> playing) {
    return ComponentJson.of(
        playing
            .filter(found -> found.getEntity().getCharacter() == id.value())
            .<BsonDocument>map(found -> BsonBytes.parse(found.getComponents()))
            .or(() -> character(id).map(CharacterRecord::components))
            .orElseGet(BsonDocument::new));
  }

  private static Optional<Player.Deleted> deleted(
      CharacterRecord character, boolean withComponents) {
    return character
        .restorableUntil()
        .map(
            until ->
                new Player.Deleted(
                    character.id().toString(),
                    character.name(),
                    until.toString(),
                    withComponents ? ComponentJson.of(character.components()) : null));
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
        scene.getRegionSize(),
        scene.getRegionX(),
        scene.getRegionZ(),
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
        .readNamed(name, AccountRecord::key)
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
