package dev.shardway.sample;

import com.google.protobuf.Empty;
import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Scene;
import dev.shardway.game.Unit;
import dev.shardway.proto.EntityKind;
import dev.shardway.sample.proto.Bite;
import dev.shardway.sample.proto.Hunt;
import dev.shardway.sample.proto.Respawn;
import dev.shardway.sample.proto.Skill;
import java.time.Duration;

/** Monsters notice players, chase and fight them, give up, and come back after their death. */
final class Monsters implements GameModule {
  static final Component<Hunt> HUNT = Component.of("hunt", Hunt.getDefaultInstance());
  static final Duration RESPAWN = Duration.ofSeconds(15);

  static final Cooldown BITE = new Cooldown("next-bite", Duration.ofMillis(1500));

  /** A player at protocol level 0, who could neither see a monster nor fight back. */
  private static final Component<Empty> BLIND = Component.of("blind", Empty.getDefaultInstance());

  /** A layer that nobody sees. */
  private static final String UNBORN = "unborn";

  private static final Duration THOUGHT = Duration.ofMillis(250);
  private static final Duration BLIND_CHECK = Duration.ofSeconds(2);
  private static final Duration CALM = Duration.ofSeconds(8);
  private static final float NOTICE = 7;
  private static final float REACH = 2;
  private static final float LEASH = 35;

  @Override
  public void install(Game game) {
    game.add(HUNT, BLIND, BITE.component());
    game.scenes().every(THOUGHT, Monsters::think);
    game.scenes().every(BLIND_CHECK, scene -> scene.units().forEach(Monsters::markIfBlind));
    game.on(Events.EnteredScene.class, event -> markIfBlind(event.unit()));
    game.onEntityMessage(Bite.class, Monsters::bitten);
    game.onEntityMessage(Respawn.class, Monsters::respawn);
    game.on(Combat.Wounded.class, event -> notice(event.target(), event.attacker()));
    game.on(
        Combat.Slain.class,
        event -> {
          if (event.victim().kind() == EntityKind.MONSTER) {
            bury(event.victim());
          }
        });
  }

  /** A component, since a ghost is no {@link Unit}. Another login can change the level. */
  private static void markIfBlind(Unit unit) {
    if (unit.protocolLevel() == 0) {
      unit.set(BLIND, Empty.getDefaultInstance());
    } else {
      unit.remove(BLIND);
    }
  }

  private static void think(Scene scene) {
    for (Entity monster : scene.entitiesWith(Combat.HEALTH)) {
      if (isIdleMonster(monster)) {
        scene.within(monster.position(), NOTICE).stream()
            .filter(
                other ->
                    isPrey(other) && scene.hasLineOfSight(monster.position(), other.position()))
            .findFirst()
            .ifPresent(prey -> notice(monster, prey));
      }
    }
    scene.entitiesWith(HUNT).forEach(Monsters::hunt);
  }

  private static boolean isPrey(Entity entity) {
    boolean isBlind = entity instanceof Unit unit ? unit.protocolLevel() == 0 : entity.has(BLIND);
    return entity.character().isPresent() && !isBlind && entity.layers().isEmpty();
  }

  private static boolean isIdleMonster(Entity entity) {
    return entity.kind() == EntityKind.MONSTER
        && !entity.has(HUNT)
        && !entity.layers().contains(UNBORN);
  }

  private static void notice(Entity monster, Entity prey) {
    if (isIdleMonster(monster)) {
      monster.set(
          HUNT,
          Hunt.newBuilder()
              .setTarget(prey.id().value())
              .setWanderRadius(monster.wanderRadius())
              .build());
      monster.wander(0);
    }
  }

  static void hunt(Entity monster) {
    Scene scene = monster.scene();
    Hunt hunt = monster.get(HUNT);
    if (hasGivenUp(monster)) {
      if (scene.now().toEpochMilli() >= hunt.getCalmUntil()) {
        monster.remove(HUNT);
        monster.wander(hunt.getWanderRadius());
      }
      return;
    }
    Entity prey = SampleGame.entity(scene, hunt.getTarget()).filter(Monsters::isPrey).orElse(null);
    if (prey == null || prey.position().distance(monster.home()) > LEASH) {
      giveUp(monster);
    } else if (Combat.canReach(monster, prey, REACH)) {
      monster.stop();
      if (!Skills.isUnder(monster, Skill.BASH) && BITE.tryUse(monster)) {
        prey.tell(Bite.newBuilder().setMonster(monster.id().value()).build());
      }
    } else if (scene.path(monster.position(), prey.position()).isPresent()) {
      monster.walkTo(prey.position());
    } else {
      giveUp(monster);
    }
  }

  private static void bitten(Entity prey, Bite bite) {
    prey.scene()
        .entity(new EntityId(bite.getMonster()))
        .filter(monster -> monster.get(HUNT).getTarget() == prey.id().value())
        .ifPresent(monster -> Combat.strike(monster, prey));
  }

  /** It does not fight back meanwhile, so it must not be an easy kill. */
  static boolean hasGivenUp(Entity monster) {
    return monster.get(HUNT).getCalmUntil() > 0;
  }

  private static void giveUp(Entity monster) {
    long until = monster.scene().now().plus(CALM).toEpochMilli();
    monster.update(HUNT, hunt -> hunt.toBuilder().setCalmUntil(until).build());
    Combat.restore(monster);
    monster.walkTo(monster.home());
  }

  /**
   * Its successor appears at once, and stays hidden until it is due. A respawn that the scene had
   * scheduled would be unknown to a neighbouring region that opens, which would spawn a second.
   */
  static void bury(Entity victim) {
    Scene scene = victim.scene();
    float radius = victim.has(HUNT) ? victim.get(HUNT).getWanderRadius() : victim.wanderRadius();
    scene.remove(victim);
    Entity successor = scene.spawn(victim.look(), victim.home());
    successor.showTo(UNBORN);
    successor.tell(RESPAWN, Respawn.newBuilder().setWanderRadius(radius).build());
  }

  private static void respawn(Entity monster, Respawn due) {
    monster.showTo();
    monster.wander(due.getWanderRadius());
  }
}
