package dev.shardway.internal.map.scene;

import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.map.handover.Handover;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.proto.G2M_CreateUnit;
import dev.shardway.internal.proto.M2G_CreateUnit;
import dev.shardway.internal.proto.M2M_Arrive;
import dev.shardway.internal.proto.M2M_CallOff;
import dev.shardway.internal.proto.M2M_Offer;
import dev.shardway.internal.proto.Region_ListStrays;
import dev.shardway.internal.proto.Region_News;
import dev.shardway.internal.proto.Region_Strays;
import dev.shardway.internal.proto.Region_Tell;
import dev.shardway.internal.proto.Region_Told;
import dev.shardway.internal.proto.Scene_Count;
import dev.shardway.internal.proto.Scene_Counted;
import dev.shardway.internal.proto.Scene_Deliver;
import dev.shardway.internal.proto.Scene_FindMailbox;
import dev.shardway.internal.proto.Scene_FindUnit;
import dev.shardway.internal.proto.Scene_FoundMailbox;
import dev.shardway.internal.proto.Scene_FoundUnit;
import dev.shardway.internal.proto.Scene_GetSnapshot;
import dev.shardway.internal.proto.Scene_Snapshot;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.ErrorCode;
import java.util.Optional;

/** The messages that every scene takes from other servers and scenes. A game's go to its actor. */
final class SceneHandlers {
  static final int LIST_STRAYS = MessageType.of(Region_ListStrays.class).opcode();
  static final int DELIVER = MessageType.of(Scene_Deliver.class).opcode();

  static final Handlers<Scene> TABLE =
      new Handlers<Scene>()
          .onRequest(G2M_CreateUnit.class, SceneHandlers::admit)
          .onRequest(Scene_FindUnit.class, SceneHandlers::findUnit)
          .onRequest(Scene_FindMailbox.class, (scene, _) -> findMailbox(scene))
          .onRequest(M2M_Offer.class, (scene, offer) -> Handover.accept(scene.arrivals(), offer))
          .onRequest(M2M_Arrive.class, (scene, part) -> Handover.arrive(scene.arrivals(), part))
          .onMessage(M2M_CallOff.class, (scene, news) -> Handover.calledOff(scene.arrivals(), news))
          .onMessage(Region_News.class, (scene, news) -> scene.arrivals().take(news))
          .onRequest(Region_Tell.class, SceneHandlers::takeForEntity)
          .onRequest(Region_ListStrays.class, SceneHandlers::listStrays)
          .onMessage(Scene_Deliver.class, (scene, _) -> scene.script().deliver())
          .onRequest(Scene_GetSnapshot.class, (scene, _) -> snapshot(scene))
          .onRequest(Scene_Count.class, (scene, _) -> count(scene));

  private SceneHandlers() {}

  private static M2G_CreateUnit admit(Scene scene, G2M_CreateUnit request) {
    Unit unit = scene.roster().admit(new UnitId(request.getUnitId()), request.getOwned());
    return M2G_CreateUnit.newBuilder().setUnit(unit.id().value()).build();
  }

  private static Scene_FoundUnit findUnit(Scene scene, Scene_FindUnit question) {
    Optional<Unit> unit = scene.roster().unit(new UnitId(question.getUnitId()));
    return Scene_FoundUnit.newBuilder()
        .setUnit(unit.map(found -> found.id().value()).orElse(0L))
        .build();
  }

  private static Scene_FoundMailbox findMailbox(Scene scene) {
    if (scene.game().isStopped()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the scene has moved");
    }
    return Scene_FoundMailbox.newBuilder().setActor(scene.game().id().value()).build();
  }

  private static Region_Told takeForEntity(Scene scene, Region_Tell request) {
    if (scene.isAwaiting() || scene.hasMoved()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the region is moving");
    }
    return scene.requireRegion().forwarding().take(request);
  }

  private static Region_Strays listStrays(Scene scene, Region_ListStrays question) {
    if (scene.hasMoved()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the region is moving");
    }
    return scene.requireRegion().strays().answer(question);
  }

  private static Scene_Snapshot snapshot(Scene scene) {
    return Inspection.snapshot(scene.survey().summary(), scene.space().world(), scene.now());
  }

  private static Scene_Counted count(Scene scene) {
    return Scene_Counted.newBuilder().setPlayers(scene.roster().units().size()).build();
  }
}
