package dev.shardway.testkit;

import static dev.shardway.testkit.Scripts.GOLD;
import static dev.shardway.testkit.Scripts.pay;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardway.game.Entity;
import dev.shardway.game.Events.Arrived;
import dev.shardway.game.Events.ComponentAdded;
import dev.shardway.game.Events.ComponentRemoved;
import dev.shardway.game.Events.EnteredScene;
import dev.shardway.game.Events.EnteredView;
import dev.shardway.game.Events.LeftScene;
import dev.shardway.game.Events.LeftView;
import dev.shardway.game.Events.LoggedIn;
import dev.shardway.game.Events.LoggingOut;
import dev.shardway.game.Events.SceneOpened;
import dev.shardway.game.Game;
import dev.shardway.game.Point;
import dev.shardway.game.Scene;
import dev.shardway.game.Unit;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EventsApiTest {
  record Crowned(Unit unit) {}

  private final List<String> heard = new CopyOnWriteArrayList<>();
  private final AtomicInteger ticks = new AtomicInteger();

  @RegisterExtension final TestWorld world = TestWorld.of(new Scripts(), this::listen);

  @Test
  void aCharactersLifeRaisesItsEventsInOrder() {
    TestPlayer ann = world.enter("Ann");
    TestPlayer bob = world.enter("Bob");
    assertThat(take())
        .containsExactlyInAnyOrder(
            "opened 1",
            "in Ann",
            "entered Ann",
            "in Bob",
            "entered Bob",
            "Ann sees Bob",
            "Bob sees Ann");

    ann.run(
        unit -> {
          pay(unit, 1);
          pay(unit, 1);
          unit.raise(new Crowned(unit));
          unit.remove(GOLD);
          unit.walkTo(new Point(-5, 0, -10));
        });
    world.advance(Duration.ofMillis(900));
    assertThat(take()).containsExactly("added gold", "crowned Ann", "removed gold");
    assertThat(world.takeFailures()).isOne();
    world.advance(Duration.ofMillis(200));
    assertThat(take()).containsExactly("arrived Ann");
    assertThat(ticks).hasValue(2 + 22);

    bob.run(unit -> unit.later(() -> unit.travel(301)));
    world.tick();
    assertThat(take()).containsExactly("opened 3", "entered Bob", "left Bob", "Ann loses Bob");
    bob.leave();
    assertThat(take()).containsExactly("out Bob", "added gold", "left Bob");
    assertThat(world.enter("Bob").get(GOLD).getValue()).isEqualTo(9);
  }

  @Test
  void rangeQueriesAgreeWithLookingAtEveryEntity() {
    TestPlayer ann = world.enter("Ann");
    ann.run(unit -> unit.later(() -> unit.travel(301)));
    Random random = new Random(7);
    for (int round = 0; round < 30; round++) {
      ann.run(
          unit -> {
            Scene scene = unit.scene();
            Point from = scene.spawnPoint(303);
            Entity wolf = scene.spawn(4, from);
            wolf.walkTo(scene.spawnPoint(303));
            unit.put(scene.spawnPoint(303));
            float range = random.nextFloat(60);
            assertThat(scene.within(from, range))
                .startsWith(wolf)
                .filteredOn(each -> each.has(Entity.DETAILS))
                .containsExactlyInAnyOrderElementsOf(
                    scene.entitiesWith(Entity.DETAILS).stream()
                        .filter(each -> each.position().distance(from) <= range)
                        .toList());
          });
      world.advance(Duration.ofMillis(random.nextInt(700)));
    }
  }

  @Test
  void aPathGoesRoundWhatBlocksTheLineOfSight() {
    world
        .enter("Ann")
        .run(
            unit -> {
              Scene town = unit.scene();
              Point here = unit.position();
              Point hidden =
                  IntStream.range(-45, 45)
                      .mapToObj(x -> new Point(x, 0, 45))
                      .filter(
                          point ->
                              !town.hasLineOfSight(here, point)
                                  && town.path(here, point).isPresent())
                      .findFirst()
                      .orElseThrow();
              assertThat(town.path(here, hidden).orElseThrow()).hasSizeGreaterThan(2);
              assertThat(town.hasLineOfSight(here, new Point(-5, 0, -5))).isTrue();
              assertThat(town.path(here, new Point(500, 0, 0))).isEmpty();
            });
  }

  private List<String> take() {
    List<String> taken = List.copyOf(heard);
    heard.clear();
    return taken;
  }

  private void listen(Game game) {
    game.everyTick(_ -> ticks.incrementAndGet());
    game.on(SceneOpened.class, event -> heard.add("opened " + event.scene().address().map()));
    game.on(LoggedIn.class, event -> heard.add("in " + event.unit().name()));
    game.on(EnteredScene.class, event -> heard.add("entered " + event.unit().name()));
    game.on(LeftScene.class, event -> heard.add("left " + event.unit().name()));
    game.on(LoggingOut.class, event -> heard.add("out " + event.unit().name()));
    game.on(LoggingOut.class, event -> pay(event.unit(), 9));
    game.on(ComponentAdded.class, event -> heard.add("added " + event.component()));
    game.on(ComponentRemoved.class, event -> heard.add("removed " + event.component()));
    game.on(Arrived.class, event -> ifUnit(event.entity(), "arrived "));
    game.on(EnteredView.class, event -> ifUnit(event.seen(), event.watcher().name() + " sees "));
    game.on(LeftView.class, event -> ifUnit(event.seen(), event.watcher().name() + " loses "));
    game.on(Crowned.class, event -> event.unit().sleep(Duration.ZERO));
    game.on(Crowned.class, event -> heard.add("crowned " + event.unit().name()));
  }

  private void ifUnit(Entity entity, String what) {
    if (entity instanceof Unit) {
      heard.add(what + entity.name());
    }
  }
}
