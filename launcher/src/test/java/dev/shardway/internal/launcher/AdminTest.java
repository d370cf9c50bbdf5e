package dev.shardway.internal.launcher;

import static dev.shardway.internal.launcher.InProcessCluster.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import dev.shardway.internal.admin.Site;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.control.Doors;
import dev.shardway.internal.control.StoreOnDemand;
import dev.shardway.proto.C2G_LoginGate;
import dev.shardway.proto.C2M_TestRequest;
import dev.shardway.proto.C2R_Ping;
import dev.shardway.proto.C2R_Resume;
import dev.shardway.proto.ErrorCode;
import dev.shardway.proto.G2C_LoginGate;
import dev.shardway.proto.G2C_Notice;
import dev.shardway.proto.M2C_TestResponse;
import dev.shardway.proto.R2C_Login;
import dev.shardway.proto.R2C_Ping;
import dev.shardway.proto.R2C_Resume;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminTest {
  @TempDir static Path folder;
  private static InProcessCluster cluster;
  private static Site site;
  private static AdminClient admin;

  @BeforeAll
  static void start() throws IOException {
    cluster = new InProcessCluster(folder, "web: {admin: '127.0.0.1:0', public: '127.0.0.1:0'}");
    cluster.start("location-1", "map-1", "gate-1", "realm-1");
    site = new Site(cluster.node("realm-1").config(), "local");
    String token = Files.readString(folder.resolve("admin-token")).strip();
    admin = new AdminClient(site.admin(), List.of("Authorization", "Bearer " + token));
  }

  @AfterAll
  static void stop() {
    site.close();
    cluster.close();
  }

  @Test
  void ordersNeedTheTokenTheRightOriginAndTheAdminListener() {
    String close = "{'on': true}";
    AdminClient stranger = new AdminClient(site.admin(), List.of());
    stranger.get("/api/cluster").isError(401, "token");
    stranger.post("maintenance", close).isError(401, "token");
    stranger.with("Authorization", "Bearer wrong").post("maintenance", close).isError(401, "token");
    admin.with("Origin", "http://127.0.0.1:1").post("maintenance", close).isError(403, "origin");
    admin.with("Origin", "null").post("maintenance", close).isError(403, "origin");
    admin.with("Sec-Fetch-Site", "same-site").post("maintenance", close).isError(403, "origin");
    admin.get("/api/maintenance?on=true").isError(405, "POST");
    AdminClient outside = new AdminClient(site.publicPages(), admin.headers());
    outside.post("maintenance", close).isError(404, "nothing");
    outside.get("/").isError(404, "nothing");

    JsonNode report = admin.with("Origin", "http://" + site.admin()).get("/api/cluster").ok();
    assertThat(report.get("storeAnswers").asBoolean()).isTrue();
    assertThat(report.get("maintenance").isNull()).isTrue();
  }

  @Test
  void withoutATokenTheApiIsOffAndAGivenOneIsNotPrinted() {
    StringWriter out = new StringWriter();
    for (var env :
        List.of(
            Map.<String, String>of(), Map.of("SHARDWAY_ADMIN_TOKEN", "hunter2-hunter2-hunter2"))) {
      var config =
          ClusterConfigs.parse("c.yaml", "web: {admin: '127.0.0.1:0'}", folder, folder, env);
      try (Site other = new Site(config, "local")) {
        other.printLinks(new PrintWriter(out));
        new AdminClient(other.admin(), admin.headers())
            .get("/api/cluster")
            .isError(env.isEmpty() ? 403 : 401, env.isEmpty() ? "SHARDWAY_ADMIN_TOKEN" : "wrong");
      }
    }
    assertThat(out.toString())
        .contains("The dashboard is off", "Dashboard: http://")
        .doesNotContain("hunter2");
  }

  @Test
  void badOrdersAreNamed() {
    admin.post("kick", "{").isError(400, "not JSON");
    admin.post("kick", "[]").isError(400, "object");
    admin.post("kick", "{}").isError(400, "\"account\" is missing");
    admin.post("kick", "{'acount': 'a'}").isError(400, "unknown field \"acount\"");
    admin.post("kick", "{'account': 'nobody'}").isError(404, "no account \"nobody\"");
    admin.post("ban", "{'account': 'a', 'seconds': -1}").isError(400, "seconds: expected");
    admin.post("announce", "{'text': '%s'}", "x".repeat(501)).isError(400, "up to 500");
    admin.post("announce", "{'text': 'a\\nb'}").isError(400, "control character");
    admin.post("maintenance", "{'on': 'yes'}").isError(400, "true or false");
    admin.post("restart", "{}").isError(400, "either");
    admin.post("restart", "{'unfinished': 'stop'}").isError(400, "\"continue\" or");
    admin.get("/api/cluster?seconds=301").isError(400, "0 to 300");
    admin.get("/api/players").isError(400, "1 to 64");
    admin.get("/api/scene?id=town").isError(400, "scene's id");
    admin.get("/api/scene?id=7").isError(404, "not open");
    admin.get("/maps/99").isError(404, "lacks that map");
  }

  @Test
  void aPlayerIsFoundByAnyNameAndSeenInItsScene() {
    try (Hero hero = Hero.playing(cluster.realm())) {
      String name = hero.see(hero.id).getName();
      JsonNode at = find(name.toUpperCase(Locale.ROOT)).get("whereabouts");
      assertThat(find("" + hero.id).get("account").asText()).isEqualTo(hero.account);
      assertThat(find(hero.account).at("/characters/0/name").asText()).isEqualTo(name);
      assertThat(
              Stream.of("character", "map", "line", "process", "gate")
                  .map(key -> at.get(key).asText()))
          .containsExactly("" + hero.id, "town", "1", "map-1", "gate-1");

      JsonNode scene = admin.get("/api/scene?id=" + at.get("scene").textValue()).ok();
      assertThat(scene.get("entities").findValuesAsText("name")).contains(name);
      assertThat(scene.get("entities").findValuesAsText("kind")).contains("player", "teleporter");
      JsonNode map =
          new AdminClient(site.publicPages(), List.of())
              .get("/maps/" + scene.at("/scene/map"))
              .ok();
      assertThat(map.get("polygons"))
          .isNotEmpty()
          .allMatch(corners -> corners.size() >= 9 && corners.size() % 3 == 0);

      await(() -> admin.get("/api/cluster").ok().at("/scenes/0/players").asInt() == 1);
      // A process that is slow to answer is silent in that one report.
      await(
          () ->
              admin
                  .get("/api/cluster?seconds=300")
                  .ok()
                  .get("processes")
                  .findValuesAsText("state")
                  .equals(List.of("ready", "ready", "ready", "ready")));
      await(
          () ->
              admin.get("/api/cluster").ok().findValues("longestTickMs").stream()
                  .anyMatch(ms -> ms.asDouble() > 0));

      hero.leave();
      assertThat(find(name).get("whereabouts").isNull()).isTrue();
    }
    assertThat(admin.get("/api/players?q=nobody").ok()).isEmpty();
  }

  @Test
  void nobodyHasANameThatFoldingMakesTooLongForAKey() {
    String name = "\uFDFA".repeat(64);
    assertThat(admin.get("/api/players?q=" + URLEncoder.encode(name, UTF_8)).ok()).isEmpty();
    admin.post("ban", "{'account': '%s'}", name).isError(404, "there is no account");
    admin.post("restore", "{'character': '%s'}", name).isError(404, "there is no character");
    admin
        .post("maintenance", "{'on': true, 'allowed': ['%s'], 'strict': true}", name)
        .isError(400, "there is no account");
  }

  @Test
  void anAnnouncementReachesLevel1AndAKickEndsTheGameForGood() {
    try (Wire old = Wire.playing(cluster.realm());
        Hero hero = Hero.playing(cluster.realm())) {
      assertThat(admin.post("announce", "{'text': '<b>soon'}").ok().get("clients").asInt())
          .isPositive();
      hero.wire.await(
          G2C_Notice.class, notice -> notice.getText().equals("<b>soon") && !notice.getKicked());
      old.call(C2R_Ping.getDefaultInstance(), R2C_Ping.class);
      assertThat(old.all(G2C_Notice.class)).isEmpty();

      JsonNode result =
          admin.post("kick", "{'account': '%s', 'reason': 'spam'}", hero.account).ok();
      assertThat(result.get("result").asText()).isEqualTo(hero.account + " was disconnected");
      hero.wire.await(
          G2C_Notice.class, notice -> notice.getText().equals("spam") && notice.getKicked());
      hero.wire.awaitClosed();
      await(() -> cluster.stored(hero.id).document().owner() == 0);
      assertThat(Hero.ticket(cluster.realm(), hero.account).getError()).isZero();
    }
  }

  @Test
  void aBanHoldsAtLoginAtResumeAndAgainstAKeyIssuedBefore() {
    String account = Wire.newAccount();
    ByteString token = ByteString.copyFromUtf8(Wire.newAccount());
    R2C_Login first = Hero.ticket(cluster.realm(), account);
    R2C_Login spare = Hero.ticket(cluster.realm(), account);
    R2C_Login level0 = Wire.ticket(cluster.realm(), account, "111111");
    long character;
    try (Hero hero = new Hero(account, new Wire(Address.parse(first.getAddress())))) {
      hero.wire.call(
          C2G_LoginGate.newBuilder().setKey(first.getKey()).setResumeToken(token).build(),
          G2C_LoginGate.class);
      character = hero.enter(hero.create()).id;
    }
    await(() -> find(account).at("/whereabouts/gate").isNull());

    admin.post("ban", "{'account': '%s', 'reason': 'cheating', 'seconds': 3600}", account).ok();

    assertThat(cluster.stored(character).document().owner()).isZero();
    R2C_Login refused = Hero.ticket(cluster.realm(), account);
    assertThat(refused.getError()).isEqualTo(ErrorCode.BANNED_VALUE);
    assertThat(refused.getMessage()).matches("the account is banned until 2.*Z: cheating");
    assertThat(find(account).get("ban").asText()).isEqualTo(refused.getMessage());
    assertThat(Wire.ticket(cluster.realm(), account, "guess").getError())
        .isEqualTo(ErrorCode.WRONG_PASSWORD_VALUE);
    try (Wire realm = new Wire(cluster.realm());
        Wire gate = new Wire(Address.parse(spare.getAddress()))) {
      var resume = C2R_Resume.newBuilder().setAccount(account).setToken(token).build();
      assertThat(realm.attempt(resume, R2C_Resume.class).getError())
          .isEqualTo(ErrorCode.CANNOT_RESUME_VALUE);
      var login = C2G_LoginGate.newBuilder().setKey(spare.getKey()).build();
      assertThat(gate.attempt(login, G2C_LoginGate.class).getError())
          .isEqualTo(ErrorCode.BANNED_VALUE);
    }
    try (Wire gate = new Wire(Address.parse(level0.getAddress()))) {
      var login = C2G_LoginGate.newBuilder().setKey(level0.getKey()).build();
      G2C_LoginGate reply = gate.attempt(login, G2C_LoginGate.class);
      assertThat(reply.getError()).isEqualTo(ErrorCode.CALL_FAILED_VALUE);
      assertThat(reply.getMessage()).isEqualTo("201020: " + refused.getMessage());
    }

    admin.post("unban", "{'account': '%s'}", account).ok();
    assertThat(Hero.ticket(cluster.realm(), account).getError()).isZero();
    admin.post("ban", "{'account': '%s', 'seconds': 1}", account).ok();
    await(() -> Hero.ticket(cluster.realm(), account).getError() == 0);
  }

  @Test
  void maintenanceRefusesLoginsAtEveryRealmButLetsPlayGoOn() {
    try (Wire playing = Wire.playing(cluster.realm())) {
      String order = "{'on': true, 'message': 'back at 10', 'allowed': ['Staff'], 'strict': %s}";
      admin.post("maintenance", order, true).isError(400, "there is no account \"Staff\"");
      assertThat(admin.post("maintenance", order, false).ok().get("result").asText())
          .endsWith("but there is no account \"Staff\"");
      Address later = cluster.start("realm-2").server("realm-2").clientAddress().orElseThrow();

      for (Address realm : List.of(cluster.realm(), later)) {
        R2C_Login refused = Hero.ticket(realm, Wire.newAccount());
        assertThat(refused.getError()).isEqualTo(ErrorCode.MAINTENANCE_VALUE);
        assertThat(refused.getMessage()).isEqualTo("back at 10");
        assertThat(Hero.ticket(realm, "staff").getError()).isZero();
      }
      assertThat(admin.get("/api/cluster").ok().at("/maintenance/message").asText())
          .isEqualTo("back at 10");
      playing.call(C2M_TestRequest.getDefaultInstance(), M2C_TestResponse.class);
    } finally {
      admin.post("maintenance", "{'on': false}").ok();
      cluster.stop("realm-2");
    }
    assertThat(Hero.ticket(cluster.realm(), Wire.newAccount()).getError()).isZero();
  }

  @Test
  void maintenanceMakesNoDatabaseInAWrongFolder(@TempDir Path wrong) {
    try (var store = new StoreOnDemand(ClusterConfigs.development(wrong, Map.of()).store())) {
      assertThatThrownBy(() -> new Doors(store).close("", List.of()))
          .hasMessageStartingWith("there is no database at " + wrong);
    }
    assertThat(wrong).isEmptyDirectory();
  }

  @Test
  void anOperationsFailureIsReported() {
    admin.post("drain", "{'id': 'gate-1'}").ok();

    JsonNode outcome = admin.outcome();
    assertThat(outcome.get("state").asText()).isEqualTo("failed");
    assertThat(outcome.get("output").asText())
        .contains("no other gate is ready")
        .doesNotContain("--");
  }

  private static JsonNode find(String text) {
    JsonNode found = admin.get("/api/players?q=" + text).ok();
    assertThat(found).hasSize(1);
    return found.get(0);
  }
}
