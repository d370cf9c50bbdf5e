package dev.shardway.testkit;

import static dev.shardway.testkit.Scripts.GOLD;
import static dev.shardway.testkit.Scripts.SECRET;
import static dev.shardway.testkit.Scripts.TITLE;
import static dev.shardway.testkit.Scripts.note;
import static dev.shardway.testkit.Scripts.pay;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.protobuf.Int64Value;
import com.google.protobuf.StringValue;
import dev.shardway.client.Entity;
import dev.shardway.game.Component;
import dev.shardway.game.Unit;
import dev.shardway.internal.probe.M2C_Run;
import dev.shardway.proto.M2C_Components;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ComponentsApiTest {
  private final Scripts scripts = new Scripts();

  @RegisterExtension final TestWorld world = TestWorld.of(scripts);

  @Test
  void eachViewerIsShownItsShareOnceATickAndAgainInANewView() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    ann.run(
        unit -> {
          IntStream.range(0, 10).forEach(_ -> pay(unit, 1));
          unit.set(TITLE, StringValue.of("Squire"));
          unit.set(TITLE, StringValue.of("Knight"));
          unit.set(SECRET, StringValue.of("hidden"));
        });
    assertThat(ann.received(M2C_Components.class)).isEmpty();

    world.tick();

    assertThat(shown(ann, ann)).containsExactly("10", "Knight", "");
    assertThat(shown(bob, ann)).containsExactly("", "Knight", "");
    assertThat(
            ann.received(M2C_Components.class).stream()
                .mapToInt(M2C_Components::getComponentsCount)
                .sum())
        .isEqualTo(2);
    assertThat(shown(world.enter("Cy"), ann)).containsExactly("", "Knight", "");

    ann.run(unit -> unit.later(() -> unit.enterInstance(200, "a key")));
    world.tick();
    assertThat(ann.session().scene().orElseThrow().getMapName()).isEqualTo("dungeon");
    assertThat(ann.<String>ask(unit -> unit.scene().address().instance())).isEqualTo("a key");
    assertThatThrownBy(
            () ->
                ann.askWaiting(
                    unit -> {
                      unit.enterInstance(200, "own:" + bob.id());
                      return true;
                    }))
        .hasMessageContaining("only a teleporter's");
    assertThat(shown(ann, ann)).containsExactly("10", "Knight", "");

    ann.run(unit -> List.of(GOLD, TITLE).forEach(unit::remove));
    world.tick();
    assertThat(shown(ann, ann)).containsExactly("", "", "");
    ann.leave();
    assertThat(world.enter("Ann").get(SECRET).getValue()).isEqualTo("hidden");
  }

  @Test
  void whatCouldNotBeSavedOrShownIsRefusedAndTheWrongThreadFailsAtOnce() {
    TestPlayer ann = world.enter("Ann");
    Map.of(SECRET, 5 << 20, TITLE, 9 << 10)
        .forEach(
            (component, size) -> {
              assertThatThrownBy(
                      () -> ann.run(unit -> unit.set(component, StringValue.of("x".repeat(size)))))
                  .hasMessageContainingAll(component.name(), "too large");
              assertThat(ann.get(component).getValue()).isEmpty();
            });
    assertThatThrownBy(() -> ann.run(unit -> unit.push(note("x".repeat(70_000)))))
        .hasMessageContaining("a client gets up to");
    assertThatThrownBy(() -> ann.get(Component.of("stray", Int64Value.getDefaultInstance())))
        .hasMessageContaining("stray was not added");
    assertThatThrownBy(() -> ann.run(Unit::save)).hasMessageContaining("only the waiting code");

    Unit escaped = ann.ask(unit -> unit);
    assertThatThrownBy(() -> escaped.get(GOLD)).hasMessageContaining("without having its turn");
    TestPlayer bob = world.enter("Bob");
    bob.run(unit -> unit.later(() -> unit.travel(301)));
    assertThatThrownBy(() -> bob.run(_ -> escaped.position()))
        .hasMessageContaining("touched another");
  }

  @Test
  void aValueThatWasReadBeforeAWaitCannotOverwriteAChangeMadeDuringIt() {
    TestPlayer ann = world.enter("Ann");
    var stale =
        ann.session()
            .request(
                scripts.onUnit(
                    unit -> {
                      Int64Value before = unit.get(GOLD);
                      StringValue title = unit.get(TITLE);
                      unit.sleep(Duration.ofSeconds(1));
                      unit.set(TITLE, title);
                      pay(unit, 1);
                      return catchThrowable(() -> unit.set(GOLD, before)).getMessage();
                    }),
                M2C_Run.class);
    world.advance(Duration.ofMillis(500));
    ann.run(unit -> pay(unit, 5));
    assertThat(stale).isNotDone();

    world.advance(Duration.ofMillis(500));

    assertThat(stale.join().getResult()).contains("gold changed while the handler waited");
    assertThat(ann.get(GOLD).getValue()).isEqualTo(6);
  }

  @Test
  void theResultOfAnUpdateGoesStaleAsWell() {
    TestPlayer ann = world.enter("Ann");

    assertThatThrownBy(
            () ->
                ann.askWaiting(
                    unit -> {
                      Int64Value before = unit.update(GOLD, _ -> Int64Value.of(10));
                      unit.characters().change("fee", unit.unitId(), state -> pay(state, -10));
                      unit.set(GOLD, before);
                      return true;
                    }))
        .hasMessageContaining("gold changed while the handler waited");
  }

  private static List<String> shown(TestPlayer viewer, TestPlayer seen) {
    Entity entity =
        viewer.session().entities().stream()
            .filter(each -> each.characterId() == seen.id().value())
            .findAny()
            .orElseThrow();
    return List.of(
        entity.component("gold", Int64Value.parser()).map(gold -> "" + gold.getValue()).orElse(""),
        entity.component("title", StringValue.parser()).map(StringValue::getValue).orElse(""),
        entity.component("secret", StringValue.parser()).map(StringValue::getValue).orElse(""));
  }
}
