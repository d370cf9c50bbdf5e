package dev.shardway.internal.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesTest {
  enum Temper {
    CALM,
    VERY_ANGRY
  }

  record Zone(String id, boolean safe) {}

  record Monster(
      int id, float walkSpeed, Temper temper, List<String> zones, Optional<Long> evolvesTo) {
    Monster {
      if (walkSpeed <= 0) {
        throw new IllegalArgumentException("the speed must be positive");
      }
    }
  }

  private static final Table<Zone> ZONES = Table.of("zones", Zone.class);
  private static final Table<Monster> MONSTERS =
      Table.of("monsters", Monster.class)
          .references("zones", ZONES)
          .references("evolvesTo", Table.of("monsters", Monster.class));
  private static final String HEADER = "ID,Walk Speed,temper,zones,evolves_to\n";

  @TempDir Path folder;

  @BeforeEach
  void writeZones() throws IOException {
    write("Zones.TXT", "{\"town\": {\"safe\": true}, \"cave\": {\"safe\": false}}");
  }

  @Test
  void readsRecordsInFileOrderAndFindsThemById() throws IOException {
    write("monsters.csv", HEADER + "7,1.5,very angry,\"town,cave\",2\n2,3,calm,,\n");
    Tables tables = load();

    Monster seven =
        new Monster(7, 1.5f, Temper.VERY_ANGRY, List.of("town", "cave"), Optional.of(2L));
    Monster two = new Monster(2, 3, Temper.CALM, List.of(), Optional.empty());
    assertThat(tables.get(MONSTERS)).containsExactly(seven, two);
    assertThat(tables.get(MONSTERS).require(2)).isEqualTo(two);
    assertThat(tables.get(MONSTERS).find(3)).isEmpty();
    assertThat(tables.get(ZONES).find("town")).contains(new Zone("town", true));
    assertThatThrownBy(() -> tables.get(ZONES).require("sea")).hasMessageContaining("id \"sea\"");
    assertThat(tables.get(MONSTERS).mistake(two, "walkSpeed", "too fast"))
        .hasMessageEndingWith("monsters.csv, cell B3: too fast");
  }

  @Test
  void reportsEveryMistakeWithItsCell() throws IOException {
    write("monsters.csv", HEADER + "1,fast,calm\n\n2,1,\n3,0,calm\n4,1,calm\n4,1,calm\n5,1,sad\n");
    loading()
        .hasMessageContainingAll(
            "monsters.csv, cell B2: \"fast\" is not a number",
            "monsters.csv, cell C4: \"temper\" needs a value",
            "monsters.csv, row 5: the speed must be positive",
            "monsters.csv, cell A7: duplicate id 4, first used at",
            "monsters.csv, cell C8: \"sad\" is not one of CALM, VERY_ANGRY");
  }

  @Test
  void stopsListingMistakesAfterTwenty() throws IOException {
    write("monsters.csv", HEADER + "1,fast,calm\n".repeat(500));
    loading().message().hasLineCount(21).endsWith("(and more)");
  }

  @Test
  void namesAReferenceToAMissingRow() throws IOException {
    write("monsters.csv", HEADER + "1,1,calm,town|sea,9\n");
    loading()
        .message()
        .containsPattern("cell D2: .*Zones.TXT has no row with the id \"sea\"")
        .containsPattern("cell E2: .*monsters.csv has no row with the id 9");
  }

  @Test
  void namesAMissingHiddenOrMisspeltColumn() throws IOException {
    write("monsters.csv", "id,temper,zones\n");
    loading().hasMessageContaining("row 1: no column \"walkSpeed\" among \"id\", \"temper\"");
    write("monsters.csv", ",c\n" + HEADER);
    loading().hasMessageContaining("cell B1: \"c\" hides the column \"walkSpeed\"");
    write("monsters.csv", HEADER.replace("evolves", "evovles"));
    loading().hasMessageContaining("cell E1: \"evovles_to\" looks like \"evolvesTo\" misspelt");
  }

  @Test
  void notesAnUnusedColumn() throws IOException {
    write("monsters.csv", "id,walkSpeed,temper,zones,icon\n1,1,calm,,wolf.png\n");
    assertThat(load().notes()).singleElement().asString().endsWith("does not use \"icon\"");
  }

  @Test
  void refusesAMissingTableAndTwoFilesForOne() throws IOException {
    write("~$monsters.xlsx", "Excel's lock file");
    loading().hasMessageContaining("the table \"monsters\" is missing");
    write("monsters.csv", HEADER);
    write("monsters.json", "[]");
    loading().hasMessageContainingAll("monsters.csv and", "monsters.json both hold the table");
    assertThatThrownBy(() -> Tables.load(List.of(Source.folder(folder.resolve("x"))), List.of()))
        .hasMessageEndingWith("no such folder of tables");
  }

  @Test
  void takesEachTableFromTheFirstSourceThatHasIt(@TempDir Path jar) throws IOException {
    Files.createDirectory(jar.resolve("game"));
    Files.writeString(jar.resolve("game/zones.csv"), "id,safe\nsea,no\n");
    Files.writeString(jar.resolve("game/monsters.csv"), HEADER + "1,1,calm\n");
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
      Tables tables =
          Tables.load(
              List.of(Source.folder(folder), Source.classpath("/game/", loader)),
              List.of(MONSTERS, ZONES));
      assertThat(tables.get(ZONES)).extracting(Zone::id).containsExactly("town", "cave");
      assertThat(tables.get(MONSTERS)).hasSize(1);
    }
  }

  @Test
  void refusesDeclarationsThatCannotWork() {
    record NoId(int key) {}
    record FloatId(float id) {}
    record Nested(int id, Map<String, String> extras) {}

    assertThatIllegalArgumentException().isThrownBy(() -> Table.of("t", NoId.class));
    assertThatIllegalArgumentException().isThrownBy(() -> Table.of("t", FloatId.class));
    assertThatIllegalArgumentException().isThrownBy(() -> Table.of("t", Nested.class));
    assertThatIllegalArgumentException().isThrownBy(() -> MONSTERS.references("id", ZONES));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Tables.load(List.of(), List.of(MONSTERS)))
        .withMessageContaining("monsters refers to zones");
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private Tables load() {
    return Tables.load(List.of(Source.folder(folder)), List.of(MONSTERS, ZONES));
  }

  private AbstractThrowableAssert<?, ?> loading() {
    return assertThatThrownBy(this::load).isInstanceOf(TableException.class);
  }
}
