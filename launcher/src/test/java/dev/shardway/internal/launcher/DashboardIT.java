package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardway.internal.admin.Site;
import dev.shardway.internal.cluster.Notices;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.control.RestartPlan;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.fixtures.Browser;
import dev.shardway.internal.fixtures.Page;
import dev.shardway.internal.manager.Crash;
import dev.shardway.internal.manager.HostState;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proxy.Proxy;
import dev.shardway.internal.starter.ClusterSpec;
import dev.shardway.proto.C2G_DeleteCharacter;
import dev.shardway.proto.G2C_DeleteCharacter;
import dev.shardway.proto.G2C_Notice;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  /** Where new characters begin. */
  private static final String HOME_REGION = "#regions button[title*='(-1, -1)']";

  /** The middle of the first spot on the scene's canvas that has a player's colour. */
  private static final String PLAYER_DOT =
      """
      await (async canvas => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        const at = pixels.indexOf(0xffffc16c);
        const box = canvas.getBoundingClientRect();
        return at >= 0 && {x: box.x + at % canvas.width, y: box.y + Math.floor(at / canvas.width)};
      })(document.querySelector('#view canvas'))\
      """;

  @TempDir static Path folder;
  private static Browser browser;
  private static InProcessCluster cluster;
  private static Site site;
  private static String home;
  private static String link;

  @BeforeAll
  static void start() throws IOException {
    Design.copyDemoTo(folder.resolve("tables"));
    browser = Browser.start();
    String settings =
        "tables: tables\naccounts: {restore-characters-for: 1h}\nworld: {regions: {town: 80}}\n"
            + BackOfficeContract.TOKENS;
    cluster = new InProcessCluster(folder, settings).modules(new Shop());
    cluster.start("location-1", "map-1", "gate-1", "realm-1");
    site = new Site(cluster.node("realm-1").config(), "local");
    StringWriter out = new StringWriter();
    site.printLinks(new PrintWriter(out));
    home = "http://" + site.admin() + "/";
    link = AdminClient.dashboardLinkIn(out.toString());
  }

  @AfterAll
  static void stop() {
    try (var _ = cluster;
        var _ = site;
        var _ = browser) {
      // Closes those that were started, the browser first.
    }
  }

  @Test
  void itAsksForTheTokenUnlessTheLinkCarriesItAndSaysWhenItIsOutOfDate() throws IOException {
    Site other = new Site(cluster.node("realm-1").config(), "local");
    try (Page page = browser.open("http://" + other.admin() + "/")) {
      try (other) {
        page.type("#gate input", "wrong");
        page.press("Enter");
        page.waitForText("#gate .problem", "token is missing or wrong");
        assertThat(page.text("body")).doesNotContain("gate-1");

        page.type("#gate input", Files.readString(folder.resolve("admin-token")).strip());
        page.press("Enter");
        page.waitForText("#processes", "gate-1");
        page.reload();
        page.waitForText("#processes", "gate-1");
      }
      page.waitForText("#trouble", "the Manager does not answer");
    }
  }

  @Test
  @Order(1)
  void anOperatorSeesAPlayerKicksItAndDrainsItsMap() throws IOException {
    try (Hero hero = new Hero(cluster.realm(), MARKUP);
        Wire bystander = Wire.loggedIn(cluster.realm(), Wire.newAccount());
        Page page = browser.open(link)) {
      page.resize(1440, 1000);
      hero.enter(hero.create());
      page.waitForText("#health", "4 of 4 processes ready");
      assertThat(page.eval("location.href").asText()).isEqualTo(home);
      page.waitForText("#charts .chart:first-child strong", "1");
      page.waitForText("#charts .chart:first-child .legend", "connected 2");
      aLinesRegionsShareARowAndAGrid(page);

      JsonNode dot = page.waitFor(PLAYER_DOT);
      page.clickAt(dot.path("x").asDouble(), dot.path("y").asDouble());
      page.waitForText("#found li", "Account " + MARKUP + " playing");
      page.waitForText("#found li", "in town · line 1 · region (-1, -1) at");
      String character = BackOfficeContract.nameOf(hero);
      kickNeedsAConfirmation(page, hero);
      aCardFollowsWhatOthersOrder(page);

      try (Hero customer = Hero.atList(cluster.realm())) {
        supportSeesABagAndRestoresItsOwner(page, customer);
      }
      bystander.enterMap();
      aDrainShowsItsFailureAndItsSuccess(page);
      aReloadTakesTheChangedTables(page);
      maintenanceTakesOnlyAccountsAndCanBeEdited(page, character);
      assertThat(page.eval("document.querySelectorAll('img[src=x]').length").asInt()).isZero();
      // The view may ask once more for a scene that the drain has just closed.
      assertThat(page.problems())
          .allMatch(problem -> problem.matches(".*/api/(scene\\?.*|maintenance)"));
    }
  }

  /** Its page reaches the Manager, and that reaches ZooKeeper, through a proxy. */
  @Test
  @Order(2)
  void whatDoesNotAnswerNeverLooksWell() throws Exception {
    cluster.start("map-3");
    Node realm = cluster.node("realm-1");
    Notices notices = realm.membership().notices();
    try (Proxy zooKeeper = Proxy.to(realm.config().coordinator().embedded().port());
        Site other = new Site(withHostB(zooKeeper), "local");
        Proxy manager = Proxy.to(other.admin().port());
        Page page = browser.open(link.replace(home, "http://127.0.0.1:" + manager.port() + "/"))) {
      page.waitForText("[data-id=patch-9]", "down");
      Crash crash = new Crash(Instant.now().toString(), "patch-9: " + MARKUP);
      notices.hold(
          "host:b", new HostState(Map.of("patch-9", 7L), List.of(), List.of(), List.of(crash)));
      page.waitForText("[data-id=patch-9]", "starting");
      page.waitForText("#crashes", "host b: patch-9: " + MARKUP);
      page.waitForText("#trouble", "No Manager runs on host local");
      page.click("#crashes button", "Dismiss");

      anUnfinishedRestartShowsAndCanBeAbandoned(page, realm);
      try (Hero late = new Hero(cluster.realm(), "late")) {
        late.enter(late.create());
        aSilentMapIsNotCountedAsEmpty(page);
      }

      zooKeeper.cut();
      page.waitForText("#trouble", "The coordinator (ZooKeeper) does not answer");
      page.waitForText("[data-id=patch-9]", "unknown");
      page.waitForText("[data-id=gate-1]", "ready");

      try (var _ = manager.stall()) {
        // These words come only from the age of the last answer, not from a request's timeout.
        page.waitForText("#trouble", "no answer has come");
        page.waitForText("#health", "unknown");
      }
      page.waitForText("#health", "processes ready");
      assertThat(page.text("body")).doesNotContain("Crashes");
    } finally {
      notices.remove("host:b").join();
    }
  }

  private static void aLinesRegionsShareARowAndAGrid(Page page) {
    page.waitForText("#scenes tbody", "town · line 1 · 4 regions\tmap-1\t1");
    assertThat(page.text("#scenes tbody").strip()).hasLineCount(1);
    assertThat(page.text(HOME_REGION)).matches("map-1\n1 player\nload [\\d.]+%");
    assertThat(page.text("#regions .legend")).isEqualTo("map-1");

    page.type("#scenes input", "(0, -1)");
    page.click("#scenes tbody button", "region (0, -1)");
    page.waitForText("#view .heading", "0 players, ");
    page.eval("document.querySelector('#scenes input').value = ''");
    page.click(HOME_REGION);
    page.waitForText("#view h2", "town · line 1 · region (-1, -1)");
    page.waitFor(PLAYER_DOT.replace("0xffffc16c", "0xffc0d14f /* the border's colour */"));
  }

  private static ClusterConfig withHostB(Proxy zooKeeper) {
    return ClusterSpec.of("realm-1")
        .process("patch-9", "host: b")
        .settings("coordinator: {connect: '127.0.0.1:" + zooKeeper.port() + "'}")
        .config(folder);
  }

  private static void anUnfinishedRestartShowsAndCanBeAbandoned(Page page, Node left) {
    var plan = new RestartPlan("2030-01-02T12:00:00Z", "dead", List.of(left.incarnation()));
    left.membership().notices().keep("restart", plan);
    page.waitForText("#rolling", "was cut short. Left to do: realm-1.");
    assertThat(page.text("#rolling")).contains("Jan 2030");

    page.click("#rolling button", "Abandon");
    page.click("dialog button", "Abandon");
    page.waitForText("#operation", "Not restarted: realm-1");
    page.waitFor("document.querySelector('#rolling').hidden");
  }

  private static void aSilentMapIsNotCountedAsEmpty(Page page) {
    String history = "(await import('./dashboard/charts.js')).history";
    CompletableFuture<Void> release = new CompletableFuture<>();
    page.waitForText(HOME_REGION, "1 player");
    String map = page.text(HOME_REGION + " b");
    long missed;
    try {
      cluster.node(map).loops().getFirst().execute(release::join);
      page.waitForText("[data-id=" + map + "]", "silent\t\t\t?");
      page.waitForText("#charts .chart:first-child strong", "≥ ");
      page.waitForText("#scenes .heading", "besides any on " + map);
      page.waitForText(HOME_REGION, "no answer");
      assertThat(page.text(HOME_REGION)).doesNotContain("player", "load");
      assertThat(page.text("#regions")).contains(map + " (no answer)").doesNotContain("closed");
      missed = page.eval(history + ".newest").asLong();
      // So that both seconds below were missed.
      page.waitFor(history + ".newest >= $[0] + 3", missed);
    } finally {
      release.complete(null);
    }
    // A starved process may skip one second.
    page.waitFor(
        "(all => [0, 1].some(i => all.at('map', $[0] + i).isWhole))(" + history + ")", missed);
    page.waitForText(HOME_REGION, "load");
  }

  private static void aCardFollowsWhatOthersOrder(Page page) throws IOException {
    String token = Files.readString(folder.resolve("admin-token")).strip();
    AdminClient colleague =
        new AdminClient(site.admin(), List.of("Authorization", "Bearer " + token));
    colleague.post("ban", "{'account': '%s', 'seconds': 3600}", MARKUP).ok();
    page.waitForText("#found li", "banned until");
    assertThat(page.text("#found li .problem")).matches(".* until \\d+ \\w+ \\d{4}, \\d\\d:.*");
    colleague.post("unban", "{'account': '%s'}", MARKUP).ok();
    page.waitForText("#found li", "not in the world");
  }

  /** While the first page is open, whose counts of players a test of its own would disturb. */
  private static void supportSeesABagAndRestoresItsOwner(Page operator, Hero hero) {
    hero.enter(hero.create());
    String name = BackOfficeContract.nameOf(hero);
    operator.click("#orders button", "Commands");
    operator.click("#office li:nth-child(2) button", "Run");
    operator.eval(
        "document.querySelector('dialog textarea').value = $[0]",
        "{\"payment\": \"p\", \"character\": \"" + name + "\", \"gold\": 41}");
    operator.click("dialog button", "Run");
    operator.waitForText("#office", "grant answered");
    try (Page page = browser.open(home + "#token=sam-0123456789abcdef")) {
      page.waitForText("#staff", "sam, support");
      page.waitForText("#orders", "Past orders");
      assertThat(page.text("#dashboard")).doesNotContain("Rolling restart", "Drain");
      page.type("#find input", name);
      page.press("Enter");
      page.click("#found summary", "mood");
      page.waitForText("#found pre", "<img src=x>");

      hero.leave();
      hero.wire.call(
          C2G_DeleteCharacter.newBuilder().setCharacterId(hero.id).build(),
          G2C_DeleteCharacter.class);
      page.waitForText("#found li", "deleted");
      page.click("#found summary", "gold");
      page.waitForText("#found pre", "41");
      page.click("#found button", "Restore");
      page.click("dialog button", "Restore");
      page.waitForText("#toasts", name + " is restored");
      page.click("#orders button", "Past orders");
      page.waitForText("#office li:first-child", "sam: restore");
      page.waitForText("#office li:nth-child(2)", "admin: command grant");
      assertThat(page.problems()).allMatch(problem -> problem.contains("/api/scene?"));
    }
    operator.click("#office button", "Close");
  }

  private static void kickNeedsAConfirmation(Page page, Hero hero) {
    page.click("#found button", "Kick");
    page.waitForText("dialog h2", "Kick " + MARKUP + "?");
    page.click("dialog button", "Cancel");
    page.type("#find input", MARKUP);
    page.press("Enter");
    page.waitForText("#found h2", "Found “" + MARKUP);
    page.waitForText("#found li", "playing");

    page.click("#found button", "Kick");
    page.type("dialog input", "manners");
    page.click("dialog button", "Kick");
    hero.wire.await(G2C_Notice.class, notice -> notice.getText().equals("manners"));
    hero.wire.awaitClosed();
    page.waitForText("#toasts", MARKUP + " was disconnected");
    page.waitForText("#found li", "not in the world");
  }

  private static void aDrainShowsItsFailureAndItsSuccess(Page page) {
    page.click("#orders button", "Rolling restart");
    page.click("dialog button", "Restart");
    page.waitForText("#operation", "nothing was restarted: no Manager");

    page.click("[data-id=map-1] button", "Drain");
    page.click("dialog button", "Drain");
    page.waitForText("#operation", "no other map is ready");
    page.reload();
    page.waitForText("#operation", "the order goes ahead if it is forced");

    cluster.start("map-2");
    page.waitForText("#health", "5 of 5");
    page.click("[data-id=map-1] button", "Drain");
    page.click("dialog button", "Drain");
    page.waitForText("#operation", "map-1 is drained");
    page.waitForText("[data-id=map-1]", "drained");
    page.waitForText("#scenes tbody", "town · line 1 · 4 regions\tmap-2\t1");
  }

  private static void aReloadTakesTheChangedTables(Page page) throws IOException {
    Path teleporters = folder.resolve("tables/teleporters.csv");
    Files.writeString(teleporters, Files.readString(teleporters).replace("Dungeon", "Crypt"));
    // So low that even one line must be scrolled to.
    page.eval("document.querySelector('#operation pre').style.cssText = 'height: 4px; padding: 0'");
    page.click("#orders button", "Reload");
    page.click("dialog button", "Reload");
    page.waitForText("#operation", "Reloaded 4 processes");
    assertThat(page.eval("document.querySelector('#operation pre').scrollTop").asInt())
        .isPositive();
  }

  private static void maintenanceTakesOnlyAccountsAndCanBeEdited(Page page, String character) {
    page.click("#orders button", "Maintenance");
    page.type("dialog input", MARKUP);
    page.type("dialog textarea", character + "\nlate");
    page.click("dialog button", "Close logins");
    page.waitForText("dialog .problem", "is a character, whose account is \"" + MARKUP);
    page.waitForText("dialog .problem", "there is no account \"late\"");
    page.type("dialog textarea", MARKUP);
    page.click("dialog button", "Close logins");
    page.waitForText("#maintenance", "to all but " + MARKUP + ": “" + MARKUP);
    assertThat(Hero.ticket(cluster.realm(), "late").getMessage()).isEqualTo(MARKUP);

    page.click("#maintenance button", "Edit");
    assertThat(page.eval("document.querySelector('dialog textarea').value").asText())
        .isEqualTo(MARKUP);
    page.type("dialog textarea", "late");
    page.click("dialog .check");
    page.click("dialog button", "Save");
    page.waitForText("#maintenance", "to all but late: “" + MARKUP);
    assertThat(Hero.ticket(cluster.realm(), "late").getError()).isZero();
  }
}
