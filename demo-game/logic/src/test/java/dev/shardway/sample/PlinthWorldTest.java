package dev.shardway.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardway.game.Entity;
import dev.shardway.sample.proto.C2M_FoundGuild;
import dev.shardway.sample.proto.C2M_LeaveGuild;
import dev.shardway.sample.proto.M2C_FoundGuild;
import dev.shardway.sample.proto.M2C_LeaveGuild;
import dev.shardway.testkit.TestPlayer;
import dev.shardway.testkit.TestWorld;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A world of one yard. The player stands on a plinth, beside a badger that has no way up. */
class PlinthWorldTest {
  @RegisterExtension
  final TestWorld world =
      TestWorld.of(new SampleGame())
          .settings(
              "tables: '%s'"
                  .formatted(Path.of(URI.create("" + getClass().getResource("/plinth-world")))));

  @Test
  void aMonsterThatCannotBiteBackIsNotSlain() {
    TestPlayer ann = world.enter("Ann");
    Entity badger = ann.ask(unit -> unit.scene().within(unit.position(), 4).getLast());
    assertThat(badger.name()).isEqualTo("Badger");

    assertThatThrownBy(() -> FightsTest.strike(ann, badger))
        .hasMessageContaining("behind something");

    assertThat(ann.<Integer>ask(_ -> badger.get(Combat.HEALTH).getCurrent())).isEqualTo(60);
  }

  @Test
  void aGuildsLastMemberLeavesThoughThereIsNoMapForItsHall() {
    TestPlayer ann = world.enter("Ann");
    ann.request(C2M_FoundGuild.newBuilder().setName("Wolves").build(), M2C_FoundGuild.class);

    ann.request(C2M_LeaveGuild.getDefaultInstance(), M2C_LeaveGuild.class);

    assertThat(ann.<Boolean>ask(unit -> unit.has(Guilds.MEMBERSHIP))).isFalse();
  }
}
