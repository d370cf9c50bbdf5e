package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.shardway.client.Client;
import dev.shardway.client.RequestException;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.game.Events;
import dev.shardway.game.Identity;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.Endpoint;
import dev.shardway.internal.control.ControlLink;
import dev.shardway.internal.control.Players;
import dev.shardway.internal.control.StoreOnDemand;
import dev.shardway.internal.fixtures.FreePorts;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.records.AccountRecord;
import dev.shardway.proto.C2G_Goodbye;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2R_ChangePassword;
import dev.shardway.proto.C2R_Resume;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.G2C_Notice;
import dev.shardway.proto.R2C_ChangePassword;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Resume;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AccountsTest {
  private static final String LONGEST_TOKEN = "t".repeat(8192);

  @TempDir Path folder;
  @AutoClose private InProcessCluster cluster;
  private final List<Client> clients = new ArrayList<>();

  @AfterEach
  void closeClients() {
    clients.forEach(Client::close);
  }

  @Test
  void aNewPasswordEndsOtherSessionsAndTheirKeysAndAHigherCostRenewsAHash() {
    start("");
    Client client = client("realm-1", 2);
    Session own = client.login("ada", "one").join();
    R2C_Login stolenKey = Wire.ticket(cluster.realm(), "ada", "one", 1);
    assertRefused(own.changePassword("wrong", "two"), ErrorCode.WRONG_PASSWORD);
    assertRefused(own.changePassword("one", ""), ErrorCode.BAD_REQUEST);
    own.changePassword("one", "two").join();

    try (Wire thief = new Wire(Address.parse(stolenKey.getAddress()))) {
      assertThat(thief.attempt(gateLogin(stolenKey.getKey(), 1), G2C_LoginGate.class).getError())
          .isEqualTo(ErrorCode.BAD_KEY_VALUE);
    }
    assertRefused(client.login("ada", "one"), ErrorCode.WRONG_PASSWORD);
    assertThat(own.characters().join().getSlots()).isEqualTo(5);

    try (Wire other = resumable("ada", "two", 1, 1)) {
      client.changePassword("ADA", "two", "three").join();
      other.await(G2C_Notice.class, G2C_Notice::getKicked);
      other.awaitClosed();
      assertThat(resume("ada", 1).getError()).isEqualTo(ErrorCode.CANNOT_RESUME_VALUE);
    }

    cluster.settings("accounts: {password-hash: {memory: 16KiB, iterations: 1}}").start("realm-2");
    assertRefused(client("realm-2", 2).login("ada", "wrong"), ErrorCode.WRONG_PASSWORD);
    assertThat(stored("ada").passwordHash()).contains("m=8,");
    client("realm-2", 2).login("ada", "three").join();
    assertThat(stored("ada").passwordHash()).contains("m=16,");
    client.login("ada", "three").join();
    assertThat(stored("ada").passwordHash()).contains("m=16,");
  }

  @Test
  void aNewPasswordDoesNotKeepOneWhoHasResumedTheAskersLogin() {
    start("");
    resumable("ada", "one", 2, 1).close();
    long victim = stored("ada").document().epoch();
    R2C_Resume stolen = resume("ada", 1);
    try (Wire thief = new Wire(Address.parse(stolen.getAddress()));
        Wire realm = new Wire(cluster.realm())) {
      assertThat(thief.call(gateLogin(stolen.getKey(), 2), G2C_LoginGate.class).getLogin())
          .isEqualTo(victim + 1);

      realm.call(
          C2R_ChangePassword.newBuilder()
              .setAccount("ada")
              .setOldPassword("one")
              .setNewPassword("two")
              .setKeepLogin(victim)
              .build(),
          R2C_ChangePassword.class);

      thief.await(G2C_Notice.class, G2C_Notice::getKicked);
      assertThat(resume("ada", 2).getError()).isEqualTo(ErrorCode.CANNOT_RESUME_VALUE);
    }
  }

  @Test
  void aNewPasswordEndsPlayThoughNoKickArrives() {
    cluster = new InProcessCluster(folder, "").start("map-1", "location-1", "gate-1", "realm-1");
    try (Hero hero = new Hero("ada", resumable("ada", "one", 1, 1))) {
      hero.enter(hero.create());
      // The account no longer names the session, so the kick goes nowhere.
      cluster
          .node("realm-1")
          .store()
          .commit(List.of(stored("ada").kicked(Optional.empty())))
          .join();

      client("realm-1", 2).changePassword("ada", "one", "two").join();

      assertThat(cluster.stored(hero.id).document().owner()).isZero();
      hero.wire.awaitClosed();
      assertThat(cluster.count("a session may have outlived its password")).isZero();
    }
  }

  @Test
  void aKickFreesTheSeatOfOneWhoIsNotConnected() {
    start("accounts: {max-players: 1}");
    resumable("seated", "one", 2, 1).close();
    cluster.stop("gate-1");
    cluster.start("gate-1");
    assertThat(Wire.ticket(cluster.realm(), "next", "one", 1).getMessage()).contains("full");

    Node node = cluster.node("realm-1");
    try (var link =
            new ControlLink(
                node.config(), node.membership(), Endpoint.of(new Address("127.0.0.1", 0)));
        var store = new StoreOnDemand(node.config().store())) {
      assertThat(new Players(node.membership(), link, store).kick("seated", ""))
          .contains("was not connected");
    }

    assertThat(Wire.ticket(cluster.realm(), "next", "one", 1).getMessage()).isEmpty();
  }

  @Test
  void aHookNamesTheAccountAndAdoptsOneWithAPasswordOnlyIfItSaysSo() {
    start("");
    long victim = client("realm-1", 2).login("steam:1", "mine").join().accountId();
    List<String> seen = new CopyOnWriteArrayList<>();
    cluster.modules(
        game -> {
          game.identifyLoginsWith(
              (_, token) ->
                  Optional.ofNullable(
                      token.equals(LONGEST_TOKEN)
                          ? Identity.of("steam:2").claim("$country.code", "DE")
                          : Map.of(
                                  "squatted",
                                  Identity.of("steam:1"),
                                  "linked",
                                  Identity.of("steam:1").adoptingPasswordAccount())
                              .get(token)));
          game.on(
              Events.Connected.class,
              event -> seen.add(event.connection().account() + " " + event.connection().claims()));
        });
    cluster.stop("gate-1");
    cluster.stop("realm-1");
    cluster.start("gate-1", "realm-1");
    Client client = client("realm-1", 2);

    assertRefused(client.login("steam:1", "mine"), ErrorCode.WRONG_PASSWORD);
    assertRefused(client.login("", LONGEST_TOKEN + "t"), ErrorCode.BAD_REQUEST);
    assertRefused(client.register("new", "one"), ErrorCode.NOT_ALLOWED);
    assertRefused(client.changePassword("steam:1", "mine", "two"), ErrorCode.NOT_ALLOWED);
    resumable("", LONGEST_TOKEN, 1, 1).close();
    R2C_Resume back = resume("", 1);
    try (Wire wire = new Wire(Address.parse(back.getAddress()))) {
      wire.call(gateLogin(back.getKey(), 2), G2C_LoginGate.class);
      InProcessCluster.await(() -> seen.size() == 2);
    }
    assertThat(seen).containsOnly("steam:2 {$country.code=DE}");
    assertThat(resume("", 1).getError()).isEqualTo(ErrorCode.CANNOT_RESUME_VALUE);
    assertThat(cluster.node("realm-1").store().page("resumes", null, 9).join()).hasSize(1);

    assertRefused(client.login("", "squatted"), ErrorCode.NAME_TAKEN);
    assertThat(client.login("", "linked").join().accountId()).isEqualTo(victim);
    assertThat(client.login("anyone", "squatted").join().accountId()).isEqualTo(victim);
  }

  @Test
  void aFullClusterQueuesLevel2AcrossRealmsAndOnlyAHeldSeatPasses() {
    String oneSeat = "accounts: {max-players: 1}\n";
    start(oneSeat);
    // Only those who wait at this Realm are to outlast a deadline.
    cluster.settings(oneSeat + "limits: {login-timeout: 2s}").start("realm-2");
    resumable("former", "one", 2, 2).send(C2G_Goodbye.getDefaultInstance());
    InProcessCluster.await(() -> Wire.ticket(cluster.realm(), "seated", "one", 1).getError() == 0);
    resumable("seated", "one", 2, 1).close();

    Waiter first = new Waiter("realm-2", "first").at(1);
    Waiter quitter = new Waiter("realm-1", "quitter").at(2);
    Waiter last = new Waiter("realm-2", "last").at(3);
    R2C_Login older = Wire.ticket(cluster.realm(), "older", "one", 1);
    assertThat(older.getError()).isEqualTo(ErrorCode.UNAVAILABLE_VALUE);
    assertThat(older.getMessage()).contains("full; try again");
    assertThat(resume("former", 2).getError()).isEqualTo(ErrorCode.CANNOT_RESUME_VALUE);
    quitter.login.cancel(true);
    last.at(2);

    // The Realm that kept the queue goes, and the other carries on.
    R2C_Resume back = resume("seated", 1);
    cluster.crash("realm-1");
    try (Wire wire = new Wire(Address.parse(back.getAddress()))) {
      assertThat(wire.call(gateLogin(back.getKey(), 3), G2C_LoginGate.class).getLogin())
          .as("it resumes at level 2")
          .isPositive();
      assertThat(first.login).isNotDone();
      wire.send(C2G_Goodbye.getDefaultInstance());
      wire.awaitClosed();
    }
    Session session = first.login.join();
    assertThat(last.at(1).login).isNotDone();
    session.close();
    assertThat(last.login.join().isOpen()).isTrue();
  }

  @Test
  void onlyLevel2IsGivenAGatesHostName() {
    cluster = new InProcessCluster(folder, "").start("realm-1");
    int port = FreePorts.next();
    cluster
        .processKeys(
            "client: {listen: '127.0.0.1:%d', advertise: 'localhost:%d'}".formatted(port, port))
        .start("gate-1");

    assertThat(
            IntStream.range(0, 3)
                .mapToObj(level -> Wire.ticket(cluster.realm(), "ada", "one", level).getAddress()))
        .containsExactly("127.0.0.1:" + port, "127.0.0.1:" + port, "localhost:" + port);
    assertThat(client("realm-1", 2).login("ada", "one").join().isOpen()).isTrue();
  }

  private final class Waiter implements SessionListener {
    final CompletableFuture<Session> login;
    private volatile int place;

    Waiter(String realm, String account) {
      login = client(realm, 2).login(account, "one", this);
    }

    @Override
    public void onQueued(int place, int length) {
      this.place = place;
    }

    Waiter at(int wanted) {
      InProcessCluster.await(() -> place == wanted);
      return this;
    }
  }

  private void start(String settings) {
    cluster = new InProcessCluster(folder, settings).start("realm-1", "gate-1");
  }

  private Client client(String realm, int level) {
    clients.add(
        Client.builder(cluster.server(realm).clientAddress().orElseThrow().toString())
            .level(level)
            .build());
    return clients.getLast();
  }

  private Wire resumable(String account, String password, int level, int token) {
    R2C_Login ticket = Wire.ticket(cluster.realm(), account, password, level);
    assertThat(ticket.getMessage()).isEmpty();
    Wire wire = new Wire(Address.parse(ticket.getAddress()));
    wire.call(gateLogin(ticket.getKey(), token), G2C_LoginGate.class);
    return wire;
  }

  private R2C_Resume resume(String account, int token) {
    try (Wire realm = new Wire(cluster.realm())) {
      return realm.attempt(
          C2R_Resume.newBuilder().setAccount(account).setToken(token(token)).build(),
          R2C_Resume.class);
    }
  }

  private AccountRecord stored(String account) {
    return new AccountRecord(
        cluster.node("realm-1").store().read(AccountRecord.key(account)).join().orElseThrow());
  }

  private static C2G_LoginGate gateLogin(long key, int token) {
    return C2G_LoginGate.newBuilder().setKey(key).setResumeToken(token(token)).build();
  }

  private static ByteString token(int number) {
    return ByteString.copyFromUtf8("the resume token number " + number);
  }

  static void assertRefused(CompletableFuture<?> request, ErrorCode code) {
    assertThatThrownBy(request::join)
        .cause()
        .isInstanceOfSatisfying(
            RequestException.class,
            e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code.getNumber()));
  }
}
