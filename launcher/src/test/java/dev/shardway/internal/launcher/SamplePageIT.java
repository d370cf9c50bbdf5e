package dev.shardway.internal.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardway.game.Point;
import dev.shardway.game.UnitId;
import dev.shardway.internal.admin.Site;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.fixtures.Browser;
import dev.shardway.internal.fixtures.Page;
import dev.shardway.internal.map.MapServer;
import dev.shardway.internal.node.Node;
import dev.shardway.sample.SampleGame;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * The sample game's parts of /play, in a world whose names are markup. Ada has a desktop and Bo a
 * phone, and each test goes on from the one before.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SamplePageIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)>&amp;";
  private static final String BO = "Bö O'Neil";

  /** The panels that cover each other, or the middle of the screen, or reach over its edge. */
  private static final String MISPLACED =
      """
      ((panels, middle) => panels.filter(([name, a]) =>
          a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight ||
          [...panels, ...$[0] ? [middle] : []].some(([, b]) => a !== b &&
              a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom))
        .map(([name]) => name)
      )([...document.querySelectorAll('#hud .panel, #hud > nav, #actions')]
            .filter(e => e.checkVisibility()).map(e => [e.id, e.getBoundingClientRect()]),
        ['middle', new DOMRect(innerWidth / 2 - 80, innerHeight / 2 - 80, 160, 160)])\
      """;

  private static Browser browser;
  private static InProcessCluster cluster;
  private static Site site;
  private static WebPlayer ada;
  private static WebPlayer bo;
  private static Page desktop;
  private static Page phone;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    browser = Browser.start();
    writeTables(folder);
    cluster =
        new InProcessCluster(folder, "web: {admin: '127.0.0.1:0'}\ntables: tables")
            .modules(new SampleGame())
            .start("map-1", "location-1", "gate-1", "realm-1");
    site = new Site(cluster.node("realm-1").config(), "local");
    ada = WebPlayer.registered(browser, site, "Ada");
    bo = WebPlayer.registered(browser, site, BO);
    desktop = ada.page();
    phone = bo.page();
    phone.resize(390, 720);
  }

  @AfterEach
  void textStayedTextAndNothingWentWrong() {
    for (Page page : List.of(desktop, phone)) {
      assertThat(page.text("#self")).contains("Ranger" + MARKUP);
      assertThat(page.eval("document.querySelectorAll('img').length").asInt()).isZero();
      assertThat(page.problems()).isEmpty();
    }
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
  @Order(1)
  void aChatLineThatFailsIsKept() {
    desktop.eval("void (document.querySelector('#chat select').value = 'PARTY')");
    desktop.press("Enter");
    assertThat(desktop.eval("document.activeElement.name").asText()).isEqualTo("text");
    desktop.type("#chat [name=text]", MARKUP);
    desktop.press("Enter");
    desktop.waitForText("#toasts", "in no party");

    desktop.eval("void (document.querySelector('#chat select').value = 'NEARBY')");
    desktop.press("Enter");

    phone.waitForText("#chat li", "Ada: " + MARKUP);
    desktop.waitFor("document.querySelector('#chat [name=text]').value === ''");
  }

  @Test
  @Order(2)
  void anInvitationShowsAgainAfterOneWasIgnored() {
    desktop.press("KeyP");
    desktop.type("#party input", BO);
    desktop.press("Enter");
    phone.click("#invitation button", "Ignore");
    phone.waitFor("document.querySelector('#invitation').hidden");
    desktop.type("#party input", BO);
    desktop.press("Enter");
    phone.click("#invitation button", "Join");
    desktop.waitForText("#party li", BO);
  }

  @Test
  @Order(3)
  void onAPhoneNoPanelCoversAnotherAndAnOfferIsAnswered() {
    put(ada, -10, -6);
    bo.seeStanding("Ada", -10, -6);
    bo.clickAt(-10, -6);
    phone.waitForText("#target", "Ada");
    assertThat(phone.eval(MISPLACED, true)).isEmpty();
    for (String drawer : List.of("Bag", "Party", "Mail", "Guild", "Auction", "Leaders")) {
      phone.click("#dock button", drawer);
      assertThat(phone.eval(MISPLACED, false)).as(drawer).isEmpty();
    }
    phone.click("#target button", "Trade");
    phone.type("#trade [name=wanted-2]", "2");
    offerAPotionFor(9);
    desktop.waitForText("#offer", "Healing potion for 2 × Boar tusk, 9 gold");
    phone.click("#trade button", "Withdraw");
    desktop.waitFor("document.querySelector('#offer').hidden");
    offerAPotionFor(500);
    desktop.click("#offer button", "Decline");
    phone.waitForText("#toasts", "Ada did not take");
    offerAPotionFor(30);
    desktop.waitForText("#offer", BO + " offers Healing potion for 30 gold");
    assertThat(desktop.eval(MISPLACED, true)).isEmpty();
    desktop.click("#offer button", "Accept");
    phone.waitForText("#toasts", "Ada accepted");
    expectBag(phone, 130, 1);
    expectBag(desktop, 70, 3);
  }

  private static void offerAPotionFor(int gold) {
    phone.type("#trade [name=name]", "Ada");
    phone.type("#trade [name=item-1]", "1");
    phone.type("#trade [name=price]", "" + gold);
    phone.click("#trade button", "Offer");
    phone.waitForText("#trade", gold + " gold");
  }

  @Test
  @Order(4)
  void goodsGoByMailAndByAuction() {
    desktop.click("#dock button", "Mail");
    desktop.click("#mail button", "Write");
    desktop.type("#mail [name=name]", BO);
    desktop.type("#mail textarea", MARKUP + " wasd");
    desktop.type("#mail [name=gold]", "5");
    desktop.type("#mail [name=item-1]", "1");
    desktop.click("#mail button", "Send");
    phone.click("#dock .news", "Mail");
    phone.waitForText("#mail li", MARKUP);
    phone.click("#mail li button", "Take");
    expectBag(phone, 135, 2);

    phone.click("#dock button", "Auction");
    phone.click("#auction button", "Sell");
    phone.eval("void (document.querySelector('[name=offered]').value = 1)");
    phone.type("#auction [name=price]", "15");
    phone.click("#auction button", "List");
    phone.waitForText("#auction li", "Take back");
    desktop.click("#dock button", "Auction");
    desktop.click("#auction li button", "Buy");
    desktop.waitForText("#auction li", "Bought");
    expectBag(desktop, 50, 3);
    expectBag(phone, 150, 1);
  }

  @Test
  @Order(5)
  void aGuildSharesItsBank() {
    desktop.click("#dock button", "Guild");
    desktop.type("#guild [name=guild]", "Owls");
    desktop.click("#guild button", "Found");
    desktop.type("#guild [name=name]", BO);
    desktop.press("Enter");
    phone.click("#guild-invitation button", "Join");
    for (String store : List.of("Bank", "Chest")) {
      desktop.click("#guild button", store);
      String form = "#guild ." + store.toLowerCase(Locale.ROOT);
      desktop.type(form + " [name=put] [name=gold]", "10");
      desktop.press("Enter");
      desktop.waitForText(form + " [name=take]", "of 10");
    }
    phone.click("#dock button", "Guild");
    phone.waitForText("#guild li", "Ada (leader)");
    phone.click("#guild button", "Bank");
    phone.type("#guild .bank [name=take] [name=gold]", "10");
    phone.press("Enter");
    expectBag(phone, 160, 1);
  }

  @Test
  @Order(6)
  void skillsShowTheirEffects() {
    phone.click("#actions button", "Frost");
    phone.waitForText("#target", "Slowed");
    desktop.click("#actions button", "Stealth");
    desktop.waitForText("#self", "Hidden");
    bo.seeGone("Ada");
  }

  @Test
  @Order(7)
  void aHuntFillsTheBagAndTheLeadersFollow() {
    phone.click("#dock button", "Leaders");
    phone.waitForText("#leaders", "Nobody has slain");
    desktop.click("#dock button", "Bag");
    desktop.click("#bag button", "Drink");
    desktop.waitForText("#toasts", "at full health");
    String drink = "document.querySelector('#bag li button').getBoundingClientRect().y";
    JsonNode before = desktop.eval(drink);

    put(ada, -4, -10);
    ada.seeStanding("Ada", -4, -10);
    desktop.press("KeyE");
    desktop.waitForText("#target", MARKUP);
    desktop.waitForText("#target .health", "/ 20");
    desktop.waitForText("#toasts", "On the ground for a minute: Boar tusk");
    desktop.waitForText("#bag", "40/40");
    assertThat(desktop.eval(drink)).as("the row above the loot").isEqualTo(before);
    desktop.click("#bag button", "Sell for 4");
    expectBag(desktop, 34, 39);
    ada.see("Boar tusk");
    desktop.press("KeyE");
    expectBag(desktop, 34, 40);

    phone.waitForText("#leaders li", "1. Ada");
    phone.waitForText("#rank", "no rank");
    desktop.press("KeyL");
    desktop.waitForText("#rank", "Your rank: 1");
  }

  @Test
  @Order(8)
  void theHallHasTheChestAndALeverAndASignPointsToTheWayOut() {
    phone.click("#dock button", "Guild");
    phone.click("#guild button", "Members");
    phone.click("#guild button", "To the hall");
    phone.waitForText("#scene", "Dungeon");
    phone.click("#guild button", "Chest");
    phone.waitForText("#guild .chest [name=take]", "of 10");
    phone.type("#guild .chest [name=take] [name=gold]", "10");
    phone.press("Enter");
    expectBag(phone, 170, 1);

    put(bo, -17, -5);
    bo.seeStanding(BO, -17, -5);
    bo.see("Closed door");
    phone.click("#actions button", "Act");
    bo.see("Open door");

    phone.eval(
        "void (shardway.world.map.label = (_, text) => (globalThis.labels ??= new"
            + " Set()).add(text))");
    put(bo, 6, -10);
    phone.waitFor("globalThis.labels?.has('Town 20 m')");
  }

  @Test
  @Order(9)
  void townsfolkWalkAbout() {
    Node node = cluster.node("realm-1");
    CountDownLatch stop = new CountDownLatch(1);
    StringWriter out = new StringWriter();
    Thread.startVirtualThread(
        () ->
            new Townsfolk(8, node.config())
                .playUntil(stop, node.membership().members(), new PrintWriter(out)));
    try {
      ada.page()
          .waitFor(
              "[...shardway.world.poses].some(([e, at]) => /^Citizen/.test(e.name) &&"
                  + " at.isMoving)");
      InProcessCluster.await(() -> out.toString().contains("Bots in the world: 8"));
    } finally {
      stop.countDown();
    }
  }

  private static void expectBag(Page page, int gold, int items) {
    page.waitFor(
        "(bag => bag.gold === String($[0]) && bag.items.length ==="
            + " $[1])(shardway.world.own('bag'))",
        gold,
        items);
  }

  private static void put(WebPlayer player, float x, float z) {
    UnitId id = new UnitId(player.page().eval(WebPlayer.VIEW + ".self.characterId").asLong());
    ((MapServer) cluster.server("map-1"))
        .with(
            id,
            unit -> {
              unit.put(new Point(x, 0, z));
              return true;
            })
        .join();
  }

  /**
   * The demo's, with a weak boar that stands in the town, too far off to notice anyone, and drops
   * more than a bag takes.
   */
  private static void writeTables(Path folder) throws IOException {
    Path tables = Files.createDirectory(folder.resolve("tables"));
    for (String name :
        List.of("maps", "spawn_points", "classes", "monsters", "spawn_rules", "teleporters")) {
      try (InputStream demo = Design.class.getResourceAsStream("demo/" + name + ".csv")) {
        String text =
            new String(demo.readAllBytes(), UTF_8)
                .replace("Ranger", "Ranger" + MARKUP)
                .replace("Boar,monster,1,2.5,40", MARKUP + ",monster,1,2.5,20");
        String more =
            Map.of("spawn_points", "199,1,-2,0,-10,0,\n", "spawn_rules", "99,199,3,1,0\n")
                .getOrDefault(name, "");
        Files.writeString(tables.resolve(name + ".csv"), text + more);
      }
    }
    String tusks =
        IntStream.rangeClosed(1, 38)
            .mapToObj(id -> id + ",3,2,1,0\n")
            .collect(Collectors.joining());
    Files.writeString(tables.resolve("loot.csv"), "id,monster,item,chance,gold\n" + tusks);
  }
}
