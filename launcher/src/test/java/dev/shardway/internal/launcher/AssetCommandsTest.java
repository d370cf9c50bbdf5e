package dev.shardway.internal.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.fixtures.UnrealPackages;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetCommandsTest {
  @TempDir Path folder;
  private String out;
  private String err;

  @BeforeEach
  void writeContent() throws IOException {
    Files.createDirectories(folder.resolve("art/Hero"));
    Files.createDirectories(folder.resolve("art/Mesh"));
    Files.write(
        folder.resolve("art/Hero/Hero.uasset"),
        UnrealPackages.importing("/Game/Mesh/Body", "/Game/Base/Sky", "/Script/Engine"));
    Files.write(folder.resolve("art/Mesh/Body.uasset"), UnrealPackages.importing());
  }

  @Test
  void packsListsAndExtracts() {
    for (int again = 0; again < 2; again++) {
      assertThat(
              run(
                  "pak",
                  "create",
                  at("art"),
                  at("art/all.pak"),
                  "--compress",
                  "--pak-version",
                  "7",
                  "--mount-point",
                  "../../../Game/Content"))
          .isZero();
    }
    assertThat(run("pak", "list", at("art/all.pak"), "--verify")).isZero();
    assertThat(out.lines()).containsExactly("Hero/Hero.uasset", "Mesh/Body.uasset");
    assertThat(run("pak", "list", "-l", at("art/all.pak"))).isZero();
    assertThat(out).contains("version 7", "../../../Game/Content/", "zlib");
    assertThat(run("pak", "extract", at("art/all.pak"), at("new/out"))).isZero();
    assertThat(run("pak", "deps", at("new/out/Hero/Hero.uasset"))).isZero();
    assertThat(out.lines()).containsExactly("/Game/Base/Sky", "/Game/Mesh/Body");
  }

  @Test
  void namesTheFileAndTheCause() {
    assertThat(run("pak", "list", at("none.pak"))).isOne();
    assertThat(err).contains("none.pak: no such file");
    assertThat(run("pak", "extract", at("art/Hero/Hero.uasset"), at("out"))).isOne();
    assertThat(err).contains("Hero.uasset: ", "not a pak");
  }

  private String at(String name) {
    return folder.resolve(name).toString();
  }

  private int run(String... args) {
    StringWriter outText = new StringWriter();
    StringWriter errText = new StringWriter();
    int code =
        Shardway.commandLine()
            .setOut(new PrintWriter(outText))
            .setErr(new PrintWriter(errText))
            .execute(args);
    out = outText.toString();
    err = errText.toString();
    return code;
  }
}
