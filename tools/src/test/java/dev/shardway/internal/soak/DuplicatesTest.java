package dev.shardway.internal.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.internal.proto.EntitySighting;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.proto.Scene_Snapshot;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The soak's checks can fail. */
class DuplicatesTest {
  @Test
  void anEntityInTwoRegionsOfOneLineIsFound() {
    Census census =
        new Census(
            List.of(region(1, dog(5), player(9)), region(1, dog(5)), region(2, dog(5), player(9))));

    assertThat(census.monstersAmiss((_, _) -> 2))
        .containsExactly("entity 5 in line 1 of map 1 is owned 2 times");
    assertThat(census.charactersAmiss()).containsExactly("character 9 is owned 2 times");
  }

  @Test
  void monstersAreCountedOverAllRegionsOfALine() {
    Census census = new Census(List.of(region(1, dog(5)), region(1, dog(6)), region(2, dog(7))));

    assertThat(census.monstersAmiss((_, _) -> 1))
        .containsExactly("line 1 of map 1 has 2 of the monster Dog, and may have 1");
  }

  @Test
  void aRegionCountsWhileItHoldsItsKey() {
    SceneSummary replaced = SceneSummary.newBuilder().setId(3).build();
    SceneSummary neighbour = SceneSummary.newBuilder().setId(4).build();
    SceneSummary reopened = SceneSummary.newBuilder().setId(5).build();
    List<SceneSummary> running = List.of(replaced, neighbour, reopened);

    assertThat(Inspector.holdingKeys(Map.of("west", 5L, "east", 4L), running))
        .containsExactly(neighbour, reopened);
  }

  @Test
  void aRatThatAnotherKilledEarnsNothingAndDiesOnce() {
    Blows blows = new Blows();
    blows.aim(1);
    blows.aim(1);
    assertThat(blows.mostKills()).isEqualTo(1);
    assertThat(blows.died(1, false)).isTrue();
    assertThat(blows.mostKills()).isZero();
    assertThat(blows.died(1, true)).isFalse();

    blows.entered(1);
    blows.aim(1);
    assertThat(blows.died(1, true)).isTrue();
    assertThat(blows.mostKills()).isEqualTo(1);
  }

  private static Scene_Snapshot region(int line, EntitySighting... entities) {
    return Scene_Snapshot.newBuilder()
        .setScene(SceneSummary.newBuilder().setMap(1).setLine(line))
        .addAllEntities(List.of(entities))
        .build();
  }

  private static EntitySighting dog(int id) {
    return EntitySighting.newBuilder().setId(id).setKind("monster").setName("Dog").build();
  }

  private static EntitySighting player(long character) {
    return EntitySighting.newBuilder().setKind("player").setCharacter(character).build();
  }
}
