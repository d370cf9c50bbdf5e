package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.WebSocketWire.BINARY;
import static dev.shardway.internal.launcher.WebSocketWire.CLOSE;
import static dev.shardway.internal.launcher.WebSocketWire.CONTINUATION;
import static dev.shardway.internal.launcher.WebSocketWire.FINAL;
import static dev.shardway.internal.launcher.WebSocketWire.PING;
import static dev.shardway.internal.launcher.WebSocketWire.PONG;
import static dev.shardway.internal.launcher.WebSocketWire.TEXT;
import static dev.shardway.internal.launcher.WebSocketWire.UPGRADE;
import static dev.shardway.internal.launcher.WebSocketWire.frame;
import static dev.shardway.internal.launcher.WebSocketWire.payload;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.connection.Offence;
import dev.shardway.proto.C2G_EnterMap;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2R_Login;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.Frame_ClickMap;
import dev.shardway.proto.G2C_EnterMap;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.M2C_PathfindingResult;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Ping;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WebSocketTest {
  private static final String TOWN = "maps: [{name: town, navmesh: 'builtin:town'}]\n";
  private static final byte[] PING_MESSAGE = payload(C2R_Ping.getDefaultInstance(), 7);

  @TempDir static Path folder;
  private static InProcessCluster cluster;

  @BeforeAll
  static void start() {
    String origins = "clients: {websocket: {origins: ['https://Play.example.com:443/']}}";
    // So that a flood is one however long a busy machine takes to read it.
    String slowRefill = "\nlimits: {messages-per-second: 1}";
    cluster =
        new InProcessCluster(folder, TOWN + origins + slowRefill)
            .start("realm-1", "gate-1", "map-1");
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void level0PlayersOnTheTwoTransportsSeeEachOtherMove() throws IOException {
    try (Wire tcp = Wire.playing(cluster.realm());
        WebSocketWire web = loggedIn()) {
      long id = web.attempt(C2G_EnterMap.getDefaultInstance(), G2C_EnterMap.class).getUnitId();
      tcp.awaitUnit(id);
      web.send(Frame_ClickMap.newBuilder().setX(-8).setZ(-8).build(), 0);
      tcp.awaitPath(id, -8, -8);
      tcp.click(-12, -7);
      M2C_PathfindingResult path;
      do {
        path = web.await(M2C_PathfindingResult.class);
      } while (path.getId() != tcp.unitId);
      assertThat(path.getXsList()).endsWith(-12f);
    }
  }

  @Test
  void thePhasesAreThoseOfTcp() throws IOException {
    try (WebSocketWire gate = WebSocketWire.to(gate()).upgrade()) {
      assertThat(gate.attempt(C2G_EnterMap.getDefaultInstance(), G2C_EnterMap.class).getError())
          .isEqualTo(ErrorCode.WRONG_PHASE_VALUE);
      gate.send(Frame_ClickMap.getDefaultInstance(), 0);
      assertThat(gate.awaitClose()).isEqualTo("1008 " + Offence.WRONG_PHASE.text());
      assertThat(gate.rest()).isEmpty();
    }
  }

  @Test
  void aMessageMayComeInFragmentsAndByteByByte() throws IOException {
    try (WebSocketWire web = WebSocketWire.to(gate())) {
      web.write(new byte[] {'G'});
      web.write(new byte[] {'E'});
      assertThat(web.request(UPGRADE.substring(2))).contains(" 101 ");
      byte[] bytes =
          join(
              frame(BINARY, Arrays.copyOf(PING_MESSAGE, 1)),
              frame(FINAL | PING, new byte[] {42}),
              frame(
                  FINAL | CONTINUATION, Arrays.copyOfRange(PING_MESSAGE, 1, PING_MESSAGE.length)));
      for (byte next : bytes) {
        web.write(new byte[] {next});
      }
      assertThat(web.read())
          .isEqualTo(new WebSocketWire.Received(PONG, ByteBuffer.wrap(new byte[] {42})));
      assertThat(web.await(R2C_Ping.class).getRpcId()).isEqualTo(7);
      web.write(frame(FINAL | CLOSE, new byte[0]));
      assertThat(web.awaitClose()).isEqualTo("1000 ");
    }
  }

  @Test
  void theLongestMessageIsTaken() throws IOException {
    try (WebSocketWire realm = WebSocketWire.to(cluster.realm()).upgrade()) {
      C2R_Login login = C2R_Login.newBuilder().setAccount("a".repeat(65_526)).build();
      assertThat(payload(login, 1)).hasSize(65_535);
      assertThat(realm.attempt(login, R2C_Login.class).getError())
          .isEqualTo(ErrorCode.BAD_REQUEST_VALUE);
    }
  }

  static Stream<Arguments> badFrames() {
    byte[] half = new byte[40_000];
    byte[] hugeLength = {(byte) (FINAL | BINARY), -1, 0, 0, 0, 1, 0, 0, 0, 0};
    return Stream.of(
        argumentSet("text", frame(FINAL | TEXT, new byte[] {'a'}), Offence.BROKEN_WEBSOCKET),
        argumentSet(
            "no mask", new byte[] {(byte) (FINAL | BINARY), 2, 111, 0}, Offence.BROKEN_WEBSOCKET),
        argumentSet(
            "a reserved bit", frame(FINAL | 0x40 | BINARY, PING_MESSAGE), Offence.BROKEN_WEBSOCKET),
        argumentSet("an unknown kind", frame(FINAL | 3, PING_MESSAGE), Offence.BROKEN_WEBSOCKET),
        argumentSet(
            "no beginning", frame(FINAL | CONTINUATION, PING_MESSAGE), Offence.BROKEN_WEBSOCKET),
        argumentSet("empty", frame(FINAL | BINARY, new byte[0]), Offence.BAD_LENGTH),
        argumentSet("half an opcode", frame(FINAL | BINARY, new byte[1]), Offence.BAD_LENGTH),
        argumentSet("4 GiB", hugeLength, Offence.BAD_LENGTH),
        argumentSet(
            "too long in all",
            join(frame(BINARY, half), frame(CONTINUATION, half)),
            Offence.BAD_LENGTH),
        argumentSet(
            "an unknown opcode", frame(FINAL | BINARY, new byte[2]), Offence.UNKNOWN_OPCODE),
        argumentSet(
            "broken protobuf",
            frame(FINAL | BINARY, new byte[] {111, 0, -1}),
            Offence.BROKEN_MESSAGE));
  }

  @ParameterizedTest
  @MethodSource("badFrames")
  void aBadFrameIsCountedAndNamedInTheCloseFrame(byte[] bytes, Offence offence) throws IOException {
    long before = cluster.count(offence.text());
    try (WebSocketWire web = WebSocketWire.to(gate()).upgrade()) {
      web.write(bytes);
      assertThat(web.awaitClose()).isEqualTo("1008 " + offence.text());
    }
    assertThat(cluster.count(offence.text())).isEqualTo(before + 1);
  }

  static Stream<Arguments> floods() {
    return Stream.of(
        argumentSet("messages", many(frame(FINAL | BINARY, PING_MESSAGE))),
        argumentSet("pings", many(frame(FINAL | PING, new byte[0]))),
        argumentSet("pongs", many(frame(FINAL | PONG, new byte[0]))),
        argumentSet(
            "fragments", join(frame(BINARY, new byte[0]), many(frame(CONTINUATION, new byte[0])))));
  }

  /** A Gate that has just stood still forgives a flood, so a busy machine may need another try. */
  @ParameterizedTest
  @MethodSource("floods")
  void aFloodIsCountedAndNamedInTheCloseFrame(byte[] flood) {
    long before = cluster.count(Offence.FLOOD.text());
    InProcessCluster.await(
        () -> {
          try (WebSocketWire web = WebSocketWire.to(gate()).upgrade()) {
            // The close ends a try that was forgiven.
            web.write(join(flood, frame(FINAL | CLOSE, new byte[0])));
            return web.awaitClose().equals("1008 " + Offence.FLOOD.text());
          }
        });
    assertThat(cluster.count(Offence.FLOOD.text())).isEqualTo(before + 1);
  }

  static Stream<Arguments> badRequests() {
    return Stream.of(
        argumentSet("a page", "GET / HTTP/1.1\r\n", 426, "for game clients"),
        argumentSet("version 8", UPGRADE.replace(": 13", ": 8"), 426, "for game clients"),
        argumentSet("no key", UPGRADE.replace("Key", "Lock"), 400, "Sec-WebSocket-Key"),
        argumentSet("not HTTP", "GET it\r\n", 400, "malformed"),
        argumentSet("a body", UPGRADE + "Content-Length: 9\r\n", 400, "has a body"),
        argumentSet("a long address", UPGRADE.replace("any", "a".repeat(5000)), 400, "too long"),
        argumentSet("another site", UPGRADE + "Origin: https://example.com\r\n", 403, "origins"));
  }

  @ParameterizedTest
  @MethodSource("badRequests")
  void aBadRequestIsToldWhy(String request, int status, String why) throws IOException {
    try (WebSocketWire web = WebSocketWire.to(cluster.realm())) {
      assertThat(web.request(request)).startsWith("HTTP/1.1 " + status);
      assertThat(web.rest()).contains(why);
    }
  }

  @Test
  void aListedOriginIsLetIn() throws IOException {
    try (WebSocketWire web = WebSocketWire.to(cluster.realm())) {
      assertThat(web.request(UPGRADE + "Origin: https://play.example.com\r\n")).contains(" 101 ");
    }
  }

  @Test
  void theLoginDeadlineCoversTheHandshake() throws IOException {
    try (WebSocketWire web =
        WebSocketWire.to(realmWith("realm-2", "limits: {login-timeout: 200ms}"))) {
      web.write("GET / HTTP/1.1\r\n".getBytes(US_ASCII));
      assertThat(web.rest()).isEmpty();
      assertThat(cluster.node("realm-2").incidents().total(Offence.NO_LOGIN.text())).isOne();
    }
  }

  @Test
  void aClientThatReadsNoPongsIsClosed() throws IOException {
    Address realm =
        realmWith(
            "realm-3", "limits: {messages-per-second: 0, send-buffer: 64KiB, login-timeout: 1h}");
    try (WebSocketWire web = WebSocketWire.to(realm).upgrade()) {
      byte[] pings = many(frame(FINAL | PING, new byte[125]));
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 2000; i++) {
                  web.write(pings);
                }
              })
          .isInstanceOf(IOException.class);
      assertThat(cluster.count(Offence.NOT_READING.text())).isOne();
    }
  }

  @Test
  void behindAProxyTheRealmNamesTheGateByThePattern() throws IOException {
    String clients =
        "clients: {trusted-proxies: [127.0.0.1], websocket: {url: 'wss://example.com/{id}'}}";
    try (WebSocketWire web = WebSocketWire.to(realmWith("realm-4", clients))) {
      assertThat(web.request("PROXY TCP4 192.0.2.1 127.0.0.1 40000 10002\r\n" + UPGRADE))
          .contains(" 101 ");
      assertThat(web.attempt(login(), R2C_Login.class).getAddress())
          .isEqualTo("wss://example.com/gate-1");
    }
  }

  @Test
  void itCanBeTurnedOff() throws IOException {
    try (WebSocketWire web =
        WebSocketWire.to(realmWith("realm-5", "clients: {websocket: {enabled: false}}"))) {
      assertThat(web.request(UPGRADE)).contains(" 403 ");
      assertThat(web.rest()).contains("takes no WebSocket");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "url: 'wss://example.com/', websocket.url: expected a ws:// or wss://",
    "url: 'https://{host}/', websocket.url: expected a ws:// or wss://",
    "url: 'ws://{host}/{name}', websocket.url: expected a ws:// or wss://",
    "origins: [example.com], expected an origin",
    "origins: ['https://example.com/play'], expected an origin"
  })
  void aWrongSettingIsNamed(String setting, String problem) {
    String yaml = "clients: {websocket: {" + setting + "}}";
    assertThatThrownBy(() -> ClusterConfigs.parse("c.yaml", yaml, folder, folder, Map.of()))
        .hasMessageContaining(problem);
  }

  private static Address realmWith(String id, String settings) {
    return cluster.settings(TOWN + settings).start(id).server(id).clientAddress().orElseThrow();
  }

  private static Address gate() {
    return cluster.server("gate-1").clientAddress().orElseThrow();
  }

  private static C2R_Login login() {
    return C2R_Login.newBuilder().setAccount(Wire.newAccount()).setPassword("111111").build();
  }

  private static WebSocketWire loggedIn() throws IOException {
    R2C_Login ticket;
    try (WebSocketWire realm = WebSocketWire.to(cluster.realm()).upgrade()) {
      ticket = realm.attempt(login(), R2C_Login.class);
    }
    assertThat(ticket.getAddress()).isEqualTo("ws://" + gate() + "/");
    WebSocketWire gate = WebSocketWire.to(gate()).upgrade();
    var key = C2G_LoginGate.newBuilder().setKey(ticket.getKey()).build();
    assertThat(gate.attempt(key, G2C_LoginGate.class).getError()).isZero();
    return gate;
  }

  private static byte[] many(byte[] frame) {
    return join(Collections.nCopies(300, frame).toArray(byte[][]::new));
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }
}
