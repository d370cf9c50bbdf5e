package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.WebPlayer.VIEW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import dev.shardway.internal.admin.Site;
import dev.shardway.internal.connection.Offence;
import dev.shardway.internal.fixtures.Browser;
import dev.shardway.internal.fixtures.Page;
import dev.shardway.internal.launcher.kinds.Kinds;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** /play and its client module, in Chromium. Ada stays in the town from test to test. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PlayPageIT {
  /** After C2M_Ack, opcode 222, the unit no longer has the beginning of its stream. */
  private static final String CRASH_AFTER_AN_ACK =
      """
      new Promise(done => {
        shardway.session.close = () => {};
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (frame) {
          send.call(this, frame);
          if (frame[0] === 222 && frame[1] === 0) done();
        };
      })\
      """;

  private static Browser browser;
  private static InProcessCluster cluster;
  private static Site site;
  private static WebPlayer ada;

  @BeforeAll
  static void start(@TempDir Path folder) {
    browser = Browser.start();
    String settings =
        "web: {admin: '127.0.0.1:0', public: '127.0.0.1:0'}\nworld: {line-capacity: 3}";
    cluster = new InProcessCluster(folder, settings).start("map-1", "gate-1", "realm-1");
    site = new Site(cluster.node("realm-1").config(), "local");
    ada = WebPlayer.registered(browser, site, "Ada");
  }

  @AfterEach
  void nothingWentWrongInThePage() {
    // Chromium reports each try at a server that has gone.
    assertThat(ada.page().problems())
        .allMatch(problem -> problem.startsWith("WebSocket connection to"));
  }

  @AfterAll
  static void stop() {
    try (var _ = cluster;
        var _ = site;
        var _ = browser) {
      // Closes those that were started, the browser first.
    }
  }

  /** First, since it counts on the places in the line. */
  @Test
  @Order(1)
  void twoBrowsersAndATcpClientSeeEachOtherMove() {
    try (WebPlayer bo = WebPlayer.registered(browser, site, "Bo");
        Hero tcp = Hero.playing(cluster.realm())) {
      assertThat(tcp.scene().getLine()).isOne();
      ada.walkTo(-6, -7);
      bo.seeStanding("Ada", -6, -7);
      bo.walkTo(-13, -6);
      ada.seeStanding("Bo", -13, -6);
      long boId =
          ada.page()
              .eval(
                  "[...%s.entities.values()].find(e => e.name === 'Bo').characterId"
                      .formatted(VIEW))
              .asLong();
      assertThat(tcp.see(boId).getName()).isEqualTo("Bo");

      String ground = ada.colourAt(-3, -11);
      tcp.wire.click(-3, -11);
      for (WebPlayer watcher : List.of(ada, bo)) {
        watcher.seeStanding(tcp.see(tcp.id).getName(), -3, -11);
      }
      assertThat(ada.colourAt(-3, -11)).as("where the TCP client is drawn").isNotEqualTo(ground);
      assertThat(ada.page().text("#dock")).as("without the sample game").isEqualTo("Characters");
      assertThat(ada.page().text("#actions")).as("without regions").doesNotContain("Borders");
      assertThat(ada.page().text("#latency")).matches("\\d+ ms");

      bo.page().keyDown("KeyW");
      ada.page()
          .waitFor(
              "[...shardway.world.poses].some(([e, at]) => e.name === 'Bo' && at.z > -4 &&"
                  + " at.heading === 0)");
      bo.page().keyUp("KeyW");
      bo.page().waitFor("!%s.self.poseAt().isMoving".formatted(VIEW));
      JsonNode stopped = bo.page().eval(VIEW + ".self.poseAt()");
      ada.seeStanding("Bo", stopped.path("x").asDouble(), stopped.path("z").asDouble());
      assertThat(bo.page().problems()).isEmpty();

      try (Hero fourth = Hero.playing(cluster.realm())) {
        assertThat(fourth.scene().getLine()).isEqualTo(2);
        bo.page().click("#lines button", "Line 2");
        bo.see(fourth.see(fourth.id).getName());
        ada.seeGone("Bo");
      }
    }
  }

  @Test
  void itResumesWhenItsGateDiesAndGoesOnWhenItsMapDoes() {
    ada.walkTo(-8, -12);
    ada.page().eval("void (globalThis.before = %s.self)".formatted(VIEW));
    cluster.crash("gate-1");
    ada.page().waitForText("#outage", "Resuming");
    cluster.start("gate-1");
    ada.page()
        .waitFor("document.querySelector('#outage').hidden && Boolean(%s.self)".formatted(VIEW));
    ada.seeStanding("Ada", -8, -12);
    ada.walkTo(-10, -10);
    assertThat(ada.page().eval("before === %s.self".formatted(VIEW)).asBoolean())
        .as("the view has continued")
        .isTrue();

    cluster.crash("map-1");
    ada.page().waitForText("#outage", "not answering");
    cluster.start("map-1");
    ada.page().waitForText("#toasts", "last saved");
    ada.page().waitFor("document.querySelector('#outage').hidden");
    assertThat(ada.page().eval("shardway.session.request('C2M_ListLines')").path("lines"))
        .hasSize(1);
  }

  @Test
  void aNewcomerIsToldOfMistakesAndTravels() {
    try (WebPlayer cy = WebPlayer.registered(browser, site, "Cy")) {
      Page page = cy.page();
      cy.clickAt(-18, -10);
      page.waitForText("#scene", "Dungeon (Instance)");
      page.waitFor("shardway.world.map.ground?.heightAt({x: -10, y: 0, z: 25}) > 3");
      List.of("KeyA", "ArrowUp").forEach(page::keyDown);
      page.waitFor(
          "(at => at.x < -18 && at.z > -2 && !at.isMoving)(%s.self.poseAt())".formatted(VIEW));
      JsonNode corner = page.eval(VIEW + ".self.poseAt()");
      page.click("#leave");
      List.of("KeyA", "ArrowUp").forEach(page::keyUp);
      cy.create("ada");
      page.waitForText(".problem", "name");
      cy.create("Spare");
      page.waitForText("#characters li", "Spare");
      page.click("#characters li:last-child button", "Delete");
      page.click("dialog button", "Delete");
      assertThat(page.eval("(await shardway.session.characters()).characters.length").asInt())
          .as("after two clicks")
          .isEqualTo(2);
      page.type("dialog input", "delete");
      page.press("Enter");
      page.waitFor("document.querySelectorAll('#characters li').length === 1");
      page.click("#password");
      page.type("[name=old]", "secret");
      page.type("[name=next]", "better");
      page.type("[name=again]", "butter");
      page.press("Enter");
      page.waitForText("dialog .problem", "differ");
      page.type("[name=again]", "better");
      page.press("Enter");
      page.waitForText("#toasts", "password is changed");
      cy.reload();
      page.click("#log-out");
      cy.reload();
      page.type("[name=account]", cy.account());
      page.type("[name=password]", "secret");
      page.press("Enter");
      page.waitForText(".problem", "account or password");
      page.type("[name=password]", "better");
      page.press("Enter");
      cy.enter();
      // The second time without a goodbye, as in a crash, so that the unit's stream goes on.
      for (String before : List.of("0", CRASH_AFTER_AN_ACK)) {
        page.eval(before);
        cy.reload();
        cy.seeStanding("Cy", corner.path("x").asDouble(), corner.path("z").asDouble());
        page.waitForText("#self", "Ranger");
        page.eval("shardway.session.request('C2M_Clock')");
      }

      Wire.loggedIn(Wire.ticket(cluster.realm(), cy.account(), "better", 1)).close();
      page.waitForText("#login .problem", "logged in elsewhere");
    }
  }

  @Test
  void theCodecAgreesWithJavasAndRefusesWhatItWouldAlter() throws IOException {
    Kinds kinds =
        Kinds.newBuilder()
            .putByLong(Long.MIN_VALUE, "least")
            .putByUnsigned(-1, Kinds.newBuilder().putByLong(0, "").setText("").build())
            .putByFlag(false, Kinds.Colour.GREEN)
            .putByFlag(true, Kinds.Colour.RED)
            .putByName("__proto__", -9_007_199_254_740_993L)
            .setColourValue(7)
            .addColours(Kinds.Colour.GREEN)
            .setSmall(Integer.MIN_VALUE)
            .setCount(-1)
            .setBig(-1)
            .setReal(Float.NaN)
            .setBlob(ByteString.copyFromUtf8("blob"))
            .setYes(false)
            .build();
    String bytes = Base64.getEncoder().encodeToString(kinds.toByteArray());
    String mistakes =
        """
        {colour: 'GREN'} | Kinds.colour must be one of RED, GREEN, not "GREN"
        {colours: ['RED', 'toString']} | Kinds.colours[1] must be one of
        {small: 2 ** 31} | Kinds.small is 2147483648, which does not fit its type, int32
        {count: -1} | Kinds.count is -1, which does not fit
        {big: 2n ** 64n} | Kinds.big is 18446744073709551616, which does not fit
        {big: 2 ** 53} | Kinds.big is past 2^53
        {small: 1.5} | Kinds.small must be a whole number, not 1.5
        {big: '12x'} | Kinds.big must be a whole number
        {real: 1e39} | Kinds.real is 1e+39, which does not fit
        {real: 'far'} | Kinds.real must be a number
        {yes: 'no'} | Kinds.yes must be true or false
        {text: {}} | Kinds.text must be a string
        {blob: new ArrayBuffer(1)} | Kinds.blob must be a Uint8Array
        {yes: true, text: ''} | Kinds takes only one of yes and text
        {byFlag: {maybe: 'RED'}} | a key of Kinds.byFlag must be true or false
        {byUnsigned: {'-1': {}}} | a key of Kinds.byUnsigned is -1
        {byUnsigned: {1: {smal: 1}}} | Kinds.byUnsigned[1] has no field smal
        """;
    try (Page page = WebPlayer.open(browser, site);
        InputStream script = getClass().getResourceAsStream("codec-checks.js")) {
      page.eval("(0, eval)($[0])", new String(script.readAllBytes(), UTF_8));
      assertThat(page.eval("(await codec).keys($[0])", bytes).valueStream().map(JsonNode::asText))
          .containsExactly(
              "-9223372036854775808", "18446744073709551615", "false", "true", "__proto__");
      assertThat(parse(page.eval("(await codec).echo($[0])", bytes))).isEqualTo(kinds);
      String lenient = "{byLong: new Map([[5n, 6]]), small: '7', big: 8, colour: 1, text: null}";
      assertThat(parse(page.eval("(await codec).encode(" + lenient + ")")))
          .isEqualTo(
              Kinds.newBuilder()
                  .putByLong(5, "6")
                  .setSmall(7)
                  .setBig(8)
                  .setColour(Kinds.Colour.GREEN)
                  .build());
      for (String line : mistakes.lines().toList()) {
        String[] sides = line.split(" \\| ", 2);
        assertThat(page.eval("(await codec).refusal(" + sides[0] + ")").asText())
            .startsWith(sides[1]);
      }
    }
  }

  private static Kinds parse(JsonNode base64) throws IOException {
    return Kinds.parseFrom(Base64.getDecoder().decode(base64.asText()));
  }

  @Test
  void theModuleLosesAndRepeatsNothing() throws IOException {
    try (Page page = WebPlayer.open(browser, site);
        InputStream script = getClass().getResourceAsStream("client-checks.js")) {
      page.eval("(0, eval)($[0])", new String(script.readAllBytes(), UTF_8));
      List<String> losses =
          List.of(
              "C2M_Echo",
              "R2C_Resume",
              "C2G_LoginGate",
              "G2C_LoginGate",
              "G2C_EnterGame",
              "M2C_Echo");
      // More than a Gate takes in one burst.
      JsonNode run = page.eval("(await checks).echoesThrough($[0], $[1])", losses, 120);
      assertThat(run.path("unused")).isEmpty();
      assertThat(run.path("echoes").valueStream().map(JsonNode::asText))
          .containsExactlyElementsOf(
              IntStream.rangeClosed(1, 120).mapToObj(i -> i + "/" + i).toList());
      assertThat(cluster.count(Offence.FLOOD.text())).isZero();

      List<String> atTheDoor =
          List.of("C2G_LeaveGame", "G2C_LeaveGame", "G2C_ListCharacters", "G2C_EnterGame");
      assertThat(page.eval("(await checks).leavesAndEntersThrough($[0])", atTheDoor))
          .hasToString("{\"inLobby\":true,\"value\":\"9007199254740993\",\"unused\":[]}");
      assertThat(page.eval("(await checks).overflow()").asText()).contains("over 4 MiB");
      assertThat(page.eval("(await checks).walkOfTheManual()")).hasToString("[5,-8.5,-9,56]");
      assertThat(page.eval("(await checks).failures()").valueStream().map(JsonNode::asText))
          .containsExactly(
              "WRONG_PASSWORD",
              "NO_SUCH_LINE",
              "C2M_SwitchLine has no field lien",
              "the cluster has no message C2M_Nothing",
              "C2M_Echo is for send()",
              "a Gate does not take C2R_Hello",
              "C2M_TestRequest of 70018 bytes does not fit a frame",
              "CANNOT_RESUME",
              "NOT_DELIVERED");
      String noRealm = "ws://" + site.publicPages();
      assertThat(page.eval("(await checks).helloAfter($[0])", noRealm).asInt()).isEqualTo(2);
    }
  }
}
