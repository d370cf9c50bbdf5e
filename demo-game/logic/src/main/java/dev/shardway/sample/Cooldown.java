package dev.shardway.sample;

import com.google.protobuf.Int64Value;
import dev.shardway.game.Component;
import dev.shardway.game.Entity;
import dev.shardway.sample.proto.SampleError;
import java.time.Duration;
import java.time.Instant;

/** Something that an entity may do only so often. The component holds when it next may. */
record Cooldown(Component<Int64Value> component, Duration period) {
  Cooldown(String name, Duration period) {
    this(Component.of(name, Int64Value.getDefaultInstance()), period);
  }

  boolean tryUse(Entity entity) {
    Instant now = entity.scene().now();
    if (now.toEpochMilli() < entity.get(component).getValue()) {
      return false;
    }
    entity.set(component, Int64Value.of(now.plus(period).toEpochMilli()));
    return true;
  }

  void use(Entity entity) {
    if (!tryUse(entity)) {
      throw SampleGame.refusal(SampleError.TOO_SOON, "wait a moment");
    }
  }
}
