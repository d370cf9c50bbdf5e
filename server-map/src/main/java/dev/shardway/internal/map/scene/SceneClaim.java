package dev.shardway.internal.map.scene;

import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Claims;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** A scene's hold on its key in ZooKeeper, which keeps a line or instance from running twice. */
final class SceneClaim {
  private static final Duration RETRY = Duration.ofMillis(250);
  private static final Duration POLL = Duration.ofMillis(5);

  /** Longer than the default grace period, in which the successor could not take the key. */
  private static final Duration SUCCESSOR_PATIENCE = Duration.ofSeconds(30);

  private final Actor scene;
  private final String key;
  private final Claims claims;
  private boolean isHeld;
  private boolean isReleased;

  SceneClaim(Actor scene, SceneKey key, Claims claims) {
    this.scene = scene;
    this.key = key.claim();
    this.claims = claims;
  }

  boolean isHeld() {
    return isHeld;
  }

  /** It waits, and refuses if another scene has the key or ZooKeeper is away. */
  void acquire() {
    isHeld = scene.await(claims.acquire(key, scene.id().value()));
    if (!isHeld) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "ZooKeeper gives no claim on " + key + " now");
    }
  }

  /** Tries until it has the key, or until a third scene has it: then {@code lost} runs. */
  void takeOver(InstanceId predecessor, Runnable lost) {
    claims
        .takeOver(key, predecessor.value(), scene.id().value())
        .thenAcceptAsync(
            won -> {
              isHeld = won;
              long holder = claims.holder(key).orElse(predecessor.value());
              if (isReleased) {
                release();
              } else if (!won && holder == predecessor.value()) {
                scene.after(RETRY, () -> takeOver(predecessor, lost));
              } else if (!won) {
                lost.run();
              }
            },
            scene.strand());
  }

  /** Waits until the scene's successor has the key. A free key would let a fresh copy open. */
  void awaitSuccessor(BooleanSupplier isSuccessorGone) {
    long start = scene.loop().now();
    long asked = start;
    while (claims.holder(key).orElse(0) == scene.id().value()
        && scene.loop().now() - start < SUCCESSOR_PATIENCE.toNanos()) {
      scene.sleep(POLL);
      if (scene.loop().now() - asked > RETRY.toNanos()) {
        if (isSuccessorGone.getAsBoolean()) {
          return;
        }
        asked = scene.loop().now();
      }
    }
  }

  void release() {
    isReleased = true;
    if (isHeld) {
      isHeld = false;
      claims.release(key);
    }
  }
}
