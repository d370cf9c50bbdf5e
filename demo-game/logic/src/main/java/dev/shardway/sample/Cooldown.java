package dev.shardway.sample;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.sample.proto.SampleError;
import java.time.Duration;

/**
 * Something that an entity may do once a period, with so many uses to spare after a pause. The
 * component holds when it has them all again.
 */
record Cooldown(Component<Int64Value> component, Duration period, int spare) {
  /** For all that reaches other players or the store, so that one client cannot flood them. */
  static final Cooldown SOCIAL =
      new Cooldown(
          Component.of("next-social", Int64Value.getDefaultInstance()), Duration.ofSeconds(1), 20);

  Cooldown(String name, Duration period) {
    this(Component.of(name, Int64Value.getDefaultInstance()), period, 0);
  }

  boolean tryUse(Entity entity) {
    long now = entity.scene().now().toEpochMilli();
    long rested = Math.max(now, entity.get(component).getValue());
    if (rested - now > spare * period.toMillis()) {
      return false;
    }
    entity.set(component, Int64Value.of(rested + period.toMillis()));
    return true;
  }

  void use(Entity entity) {
    if (!tryUse(entity)) {
      throw SampleGame.refusal(SampleError.TOO_SOON, "wait a moment");
    }
  }
}
