package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.assets.AssetUpdater;
import dev.shardway.assets.UpdateResult;
import dev.shardway.client.Client;
import dev.shardway.client.RequestException;
import dev.shardway.client.Session;
import dev.shardway.client.SessionListener;
import dev.shardway.proto.ErrorCode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatchRoleIT {
  @TempDir Path folder;

  @Test
  void aClientWithOldAssetsIsRefusedUntilItUpdatesFromTheRealmsAddress() throws IOException {
    Path game = folder.resolve("game");
    try (var cluster = new InProcessCluster(folder, "clients: {oldest-release: 2}")) {
      cluster.start("location-1", "gate-1", "patch-1", "realm-1");
      try (Client client = Client.builder(cluster.realm().toString()).assets(game).build()) {
        publish("old art");
        assertTooOld(updateThenLogin(client));
        assertThat(AssetUpdater.installed(game).orElseThrow().release()).isEqualTo(1);

        publish("new art");
        assertTooOld(client.login("ada", "secret"));
        assertThat(updateThenLogin(client).join().isOpen()).isTrue();
      }
    }
    assertThat(AssetUpdater.installed(game).orElseThrow().mountOrder())
        .singleElement()
        .satisfies(pak -> assertThat(pak).hasSameBinaryContentAs(releases().resolve("Hero.pak")));
  }

  @Test
  void theRealmNamesEachReadyPatchUnlessAnAddressIsSet() {
    try (var cluster = new InProcessCluster(folder, "")) {
      assertThat(patchUrl(cluster.start("realm-1"))).isEmpty();

      cluster.start("patch-1", "patch-2");
      String first = "http://" + cluster.node("patch-1").clientAddress().orElseThrow();
      String second = "http://" + cluster.node("patch-2").clientAddress().orElseThrow();
      assertThat(List.of(patchUrl(cluster), patchUrl(cluster))).containsOnly(first, second);

      cluster.stop("patch-1");
      assertThat(List.of(patchUrl(cluster), patchUrl(cluster))).containsOnly(second);

      cluster.stop("realm-1");
      cluster.settings("clients: {patch-url: 'https://cdn.example.com/game'}").start("realm-1");
      assertThat(patchUrl(cluster)).isEqualTo("https://cdn.example.com/game");
    }
  }

  @Test
  void refusesAFileInPlaceOfTheFolder() throws IOException {
    Files.createFile(releases());
    try (var cluster = new InProcessCluster(folder, "")) {
      assertThatThrownBy(() -> cluster.start("patch-1"))
          .hasMessage("cannot serve %s: it is not a folder", releases());
    }
  }

  private Path releases() {
    return folder.resolve("releases");
  }

  private void publish(String content) throws IOException {
    Path art = folder.resolve("art");
    Files.writeString(Files.createDirectories(art.resolve("Hero")).resolve("skin.txt"), content);
    int code =
        Shardway.commandLine()
            .setOut(new PrintWriter(Writer.nullWriter()))
            .execute("patch", "publish", art.toString(), releases().toString());
    assertThat(code).isZero();
  }

  private static String patchUrl(InProcessCluster cluster) {
    try (Client client = Client.builder(cluster.realm().toString()).build()) {
      return client.hello().join().getPatchUrl();
    }
  }

  private static CompletableFuture<Session> updateThenLogin(Client client) {
    return client.updateThenLogin(
        "ada", "secret", new SessionListener() {}, UpdateResult::isCurrent);
  }

  private static void assertTooOld(CompletableFuture<Session> login) {
    assertThatThrownBy(login::join)
        .cause()
        .hasMessageContaining("needs asset release 2")
        .isInstanceOfSatisfying(
            RequestException.class,
            refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.ASSETS_TOO_OLD_VALUE));
  }
}
