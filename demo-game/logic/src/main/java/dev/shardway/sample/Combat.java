package dev.shardway.sample;

import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.game.EntityId;
import dev.shardway.game.Events;
import dev.shardway.game.Game;
import dev.shardway.game.GameModule;
import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.game.Unit;
import dev.shardway.game.Viewers;
import dev.shardway.proto.EntityKind;
import dev.shardway.proto.ErrorCode;
import dev.shardway.sample.proto.Blow;
import dev.shardway.sample.proto.C2M_Attack;
import dev.shardway.sample.proto.Health;
import dev.shardway.sample.proto.Kill;
import dev.shardway.sample.proto.M2C_Attack;
import dev.shardway.sample.proto.M2C_Hit;
import dev.shardway.sample.proto.SampleError;
import java.time.Duration;

/** Health, blows and death. */
final class Combat implements GameModule {
  static final Component<Health> HEALTH =
      Component.of("health", Health.getDefaultInstance()).saved().shownTo(Viewers.WATCHERS);

  private static final Cooldown BLOW = new Cooldown("next-attack", Duration.ofMillis(800));
  private static final float REACH = 4;

  /** A blow that the target survived. */
  record Wounded(Entity target, Entity attacker) {}

  /** The killer may be a ghost. */
  record Slain(Entity victim, Entity killer) {}

  /** A player has swung at a monster. */
  record Attacked(Unit attacker) {}

  /** It comes where the killer is. {@code monster} is the id of a row. */
  record Killed(Unit killer, int monster) {}

  @Override
  public void install(Game game) {
    game.add(HEALTH, BLOW.component());
    game.units()
        .onRequest(C2M_Attack.class, Combat::attack)
        .every(Duration.ofSeconds(3), unit -> heal(unit, 2));
    game.onEntityMessage(Blow.class, Combat::takeBlow);
    game.onEntityMessage(
        Kill.class,
        (killer, kill) -> killer.scene().raise(new Killed((Unit) killer, kill.getMonster())));
    game.on(Events.Spawned.class, event -> restore(event.entity()));
    game.on(
        Events.LoggedIn.class,
        event -> {
          if (!event.unit().has(HEALTH)) {
            restore(event.unit());
          }
        });
  }

  static void restore(Entity entity) {
    int max = attribute(entity, "health");
    entity.set(HEALTH, Health.newBuilder().setCurrent(max).setMax(max).build());
  }

  /** Returns the health gained. */
  static int heal(Entity entity, int amount) {
    Health health = entity.get(HEALTH);
    int gain = Math.min(amount, health.getMax() - health.getCurrent());
    if (gain > 0) {
      entity.set(HEALTH, health.toBuilder().setCurrent(health.getCurrent() + gain).build());
    }
    return gain;
  }

  /** No blow passes through a wall or a closed door. */
  static boolean canReach(Entity attacker, Entity target, float reach) {
    Point from = attacker.position();
    Point to = target.position();
    return from.distance(to) <= reach && attacker.scene().hasLineOfSight(from, to);
  }

  /** Only the target is changed, so the attacker may be a ghost. */
  static void strike(Entity attacker, Entity target) {
    int damage = Math.max(1, attribute(attacker, "attack") - attribute(target, "defence") / 2);
    int left = Math.max(0, target.get(HEALTH).getCurrent() - damage);
    target.update(HEALTH, health -> health.toBuilder().setCurrent(left).build());
    target.broadcast(
        M2C_Hit.newBuilder()
            .setAttacker(attacker.id().value())
            .setTarget(target.id().value())
            .setDamage(damage)
            .setIsFatal(left == 0)
            .build());
    if (left == 0 && attacker.character().isPresent()) {
      attacker.tell(Kill.newBuilder().setMonster(target.look()).build());
    }
    target.scene().raise(left == 0 ? new Slain(target, attacker) : new Wounded(target, attacker));
  }

  private static M2C_Attack attack(Unit unit, C2M_Attack request) {
    Entity target =
        unit.scene()
            .entity(new EntityId(request.getEntityId()))
            .filter(entity -> entity.kind() == EntityKind.MONSTER && unit.canSee(entity))
            .orElseThrow(() -> new Refusal(ErrorCode.NO_SUCH_ENTITY, "there is no such monster"));
    if (!canReach(unit, target, REACH)) {
      throw new Refusal(ErrorCode.OUT_OF_RANGE, "it is too far away, or behind something");
    }
    if (Monsters.hasGivenUp(target)) {
      throw SampleGame.refusal(SampleError.EVADING, "it has given up, and cannot be hurt for now");
    }
    Skills.checkNotStunned(unit);
    BLOW.use(unit);
    Skills.reveal(unit);
    unit.raise(new Attacked(unit));
    target.tell(Blow.newBuilder().setAttacker(unit.id().value()).build());
    return M2C_Attack.getDefaultInstance();
  }

  private static void takeBlow(Entity monster, Blow blow) {
    SampleGame.entity(monster.scene(), blow.getAttacker())
        .filter(_ -> !Monsters.hasGivenUp(monster))
        .ifPresent(attacker -> strike(attacker, monster));
  }

  private static int attribute(Entity entity, String name) {
    return entity.get(Entity.DETAILS).getAttributesOrDefault(name, 0);
  }
}
