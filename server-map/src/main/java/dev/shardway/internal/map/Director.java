package dev.shardway.internal.map;

import dev.shardway.game.Events;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.game.Repertoire;
import dev.shardway.internal.world.Audience;
import dev.shardway.internal.world.Entity;
import dev.shardway.internal.world.Group;
import dev.shardway.internal.world.Watcher;
import dev.shardway.proto.EntityKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;

/**
 * Runs a game's code for a scene. It has a mailbox of its own, so that a waiting handler holds up
 * neither the tick nor those who enter.
 */
final class Director extends GameActor {
  /** A lambda's class is named after the class that holds it. */
  private static final ClassValue<String> SYSTEM_NAMES =
      new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
          return "system in " + type.getName().replaceAll("^.*\\.|\\$.*", "");
        }
      };

  final GameScene face;

  private final Scene scene;
  private final Set<GameUnit> withOwnNews = new LinkedHashSet<>();

  /** Noted during a tick, and raised after it, when the world may be changed again. */
  private final List<Record> noted = new ArrayList<>();

  Director(Scene scene, GameLoop home, Edition edition) {
    super(scene.strand(), home, edition);
    this.scene = scene;
    face = new GameScene(scene, this);
  }

  /** Once the spawn tables' entities are there. */
  void open() {
    start();
    beginTimers();
    for (Entity entity : List.copyOf(scene.world.entities())) {
      if (entity.info().getKind() != EntityKind.TELEPORTER) {
        raise(new Events.Spawned(faceOf(entity)));
      }
    }
    raise(new Events.SceneOpened(face));
  }

  GameEntity faceOf(Entity entity) {
    if (entity.face() instanceof GameEntity known) {
      return known;
    }
    GameEntity made = new GameEntity(scene, entity);
    entity.setFace(made);
    return made;
  }

  void runSystems() {
    for (var system : edition().systems()) {
      scene.doing(SYSTEM_NAMES.get(system.getClass()));
      guard("a system", () -> system.accept(face));
    }
    scene.doing("tick");
  }

  void noteArrival(Entity entity) {
    if (edition().listensTo(Events.Arrived.class)) {
      noted.add(new Events.Arrived(faceOf(entity)));
    }
  }

  void noteView(Audience audience) {
    if (edition().listensTo(Events.EnteredView.class)) {
      notePairs(audience, audience.entering(), Events.EnteredView::new);
    }
    if (edition().listensTo(Events.LeftView.class)) {
      notePairs(audience, audience.leaving(), Events.LeftView::new);
    }
  }

  void noteOwnNews(GameUnit unit) {
    withOwnNews.add(unit);
  }

  /** After the view has been sent, which announces a unit's own entity to its client. */
  void endTick() {
    withOwnNews.forEach(GameUnit::sendOwnNews);
    withOwnNews.clear();
    List<Record> due = List.copyOf(noted);
    noted.clear();
    for (Record event : due) {
      if (!(event instanceof Events.Arrived(GameEntity walker)) || walker.isPresent()) {
        raise(event);
      } else if (!walker.entity.isRemoved()) {
        // Another player's exchange holds it still, and a listener could not change it yet.
        noted.add(event);
      }
    }
  }

  @Override
  public void reload(Edition next) {
    super.reload(next);
    face.reloaded();
    List.copyOf(scene.world.entities()).forEach(entity -> faceOf(entity).reloaded());
  }

  @Override
  public GameScene face() {
    return face;
  }

  @Override
  public String name() {
    return scene.key.claim();
  }

  @Override
  public RandomGenerator random() {
    return scene.random;
  }

  @Override
  protected Repertoire<?> repertoireIn(Edition edition) {
    return edition.scenes();
  }

  private void notePairs(
      Audience audience, List<Group> groups, BiFunction<GameUnit, GameEntity, Record> event) {
    for (Watcher watcher : audience.watchers()) {
      GameUnit unit = (GameUnit) faceOf(watcher.self());
      for (Group group : groups) {
        for (Entity seen : group.members()) {
          if (seen != watcher.self()) {
            noted.add(event.apply(unit, faceOf(seen)));
          }
        }
      }
    }
  }
}
