package dev.shardway.internal.map.region;

import com.google.protobuf.Message;
import dev.shardway.game.EntityId;
import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Packing;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Inboxes;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.proto.Region_Tell;
import dev.shardway.internal.proto.Region_Told;
import dev.shardway.internal.proto.Unit_Told;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;

/**
 * Passes what ghosts are told on to their owners. One batch is on its way for each, and comes back
 * if that region no longer owns it. So messages keep their order over a crossing, and run once.
 */
public final class Forwarding {
  private static final String LOST = "what a ghost was told may not have reached its owner";

  private static final Duration RETRY = Duration.ofMillis(20);

  private final Neighbourhood around;
  private final Ghosts ghosts;
  private final Space space;
  private final Inboxes inboxes;
  private final Actor scene;
  private final GameActor game;

  public Forwarding(Neighbourhood around, Border border, Space space, Actor scene, GameActor game) {
    this.around = around;
    this.space = space;
    this.scene = scene;
    this.game = game;
    ghosts = border.ghosts;
    inboxes = space.inboxes();
    ghosts.onRemoval(this::follow);
  }

  public void forward(Entity ghost) {
    if (!inboxes.isHeld(ghost) && !inboxes.peek(ghost).isEmpty()) {
      ghosts.ownerOf(ghost).ifPresent(owner -> send(ghost, new InstanceId(owner.scene)));
    }
  }

  /** At the owner. */
  public Region_Told take(Region_Tell request) {
    around.checkHolder(request.getFrom());
    Entity entity =
        space
            .world()
            .find(new EntityId(request.getEntityId()))
            .filter(Entity::isOwn)
            .orElseThrow(() -> new Refusal(ErrorCode.UNAVAILABLE, "it is not this region's"));
    try {
      Packing.unpackAll(request.getMessagesList(), game).forEach(each -> inboxes.add(entity, each));
    } catch (IllegalStateException full) {
      scene.loop().incidents().count(LOST, game + ": " + full.getMessage());
    }
    return Region_Told.getDefaultInstance();
  }

  /** For a ghost that has left. A player may be in another scene by now. */
  public void follow(Entity gone, List<Message> messages) {
    if (messages.isEmpty() || !gone.isPlayer()) {
      return;
    }
    if (inboxes.isHeld(gone)) {
      // They must not overtake the batch that is on its way, which may come back.
      messages.forEach(message -> inboxes.add(gone, message));
      return;
    }
    // After a stall, this scene may have been replaced and not know it yet.
    if (!around.isHolder() || scene.loop().hasJustStalled()) {
      scene.loop().incidents().count(LOST, game + " may have been replaced");
    } else {
      UnitId character = new UnitId(gone.info().getCharacterId());
      for (Message message : messages) {
        game.tell(
            game.routes().to(character),
            Unit_Told.newBuilder().setMessage(Packing.pack(message)).build());
      }
    }
  }

  private void send(Entity ghost, InstanceId owner) {
    List<Message> messages = inboxes.takeAndHold(ghost);
    Region_Tell.Builder request =
        Region_Tell.newBuilder().setFrom(around.packed).setEntityId(ghost.id().value());
    messages.forEach(message -> request.addMessages(Packing.pack(message)));
    scene.ask(
        owner,
        request.build(),
        Region_Told.class,
        Actor.DEADLINE,
        outcome -> {
          switch (outcome) {
            case Outcome.Replied<Region_Told> _ -> release(ghost, List.of());
            case Outcome.Unknown<Region_Told> doubt -> {
              scene.loop().incidents().count(LOST, game + ": " + doubt.message());
              release(ghost, List.of());
            }
            case Outcome.Refused<Region_Told> stale
                when stale.code() == ErrorCode.NOT_ALLOWED_VALUE -> {
              // Kept, they would follow a player once its ghost has gone, past the owner's check.
              scene.loop().incidents().count(LOST, game + ": " + stale.message());
              inboxes.release(ghost, List.of());
              if (ghost.isRemoved()) {
                inboxes.take(ghost);
              }
            }
            case Outcome.Failure<Region_Told> _ ->
                scene.after(RETRY, () -> release(ghost, messages));
          }
        });
  }

  private void release(Entity entity, List<Message> returned) {
    inboxes.release(entity, returned);
    if (entity.isRemoved()) {
      follow(entity, inboxes.take(entity));
    }
  }
}
