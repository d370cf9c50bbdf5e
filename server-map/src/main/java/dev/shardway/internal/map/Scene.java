package dev.shardway.internal.map;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Refusal;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.config.WorldConfig;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.locate.Residents;
import dev.shardway.internal.nav.Pathfinder;
import dev.shardway.internal.node.Scenes;
import dev.shardway.internal.proto.G2M_CreateUnit;
import dev.shardway.internal.proto.M2G_CreateUnit;
import dev.shardway.internal.proto.M2G_View;
import dev.shardway.internal.records.UnitId;
import dev.shardway.internal.view.Broadcaster;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.world.World;
import dev.shardway.proto.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** One running copy of a map: its units, and the tick that tells clients what they see. */
final class Scene extends Actor {
  private static final int VIEW = MessageType.of(M2G_View.class).opcode();
  private static final Handlers<Scene> HANDLERS =
      new Handlers<Scene>().onRequest(G2M_CreateUnit.class, Scene::createUnit);

  final MapProcess process;
  final Residents residents;
  final Terrain terrain;
  final WorldConfig settings;
  final Pathfinder pathfinder;
  final World world;

  private final Broadcaster broadcaster = new Broadcaster((gate, batch) -> tell(gate, VIEW, batch));
  private final Map<UnitId, Unit> units = new HashMap<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private boolean closing;

  Scene(ActorLoop loop, MapProcess process, Residents residents, Terrain terrain) {
    super(new Strand(loop));
    this.process = process;
    this.residents = residents;
    this.terrain = terrain;
    settings = process.node().config().world();
    pathfinder = terrain.mesh().newPathfinder();
    world = new World(settings.viewRadius());
  }

  String claimKey() {
    return Scenes.claimKey(terrain.name());
  }

  /** For any thread. */
  CompletableFuture<Void> open() {
    return CompletableFuture.runAsync(
        () -> {
          start();
          every(settings.tick(), () -> broadcaster.tick(world, now()));
        },
        strand());
  }

  /** For any thread. Saves every unit and sends its session elsewhere, and then stops. */
  CompletableFuture<Void> close() {
    strand()
        .execute(
            () -> {
              closing = true;
              List.copyOf(units.values()).forEach(Unit::evict);
              stopIfDone();
            });
    return closed;
  }

  CompletableFuture<Void> closed() {
    return closed;
  }

  /** On the loop. It takes its place in the turn's order, ahead of any later attachment. */
  void interrupted(InstanceId peer) {
    strand().run(() -> List.copyOf(units.values()).forEach(unit -> unit.interrupted(peer)));
  }

  void checkOpen() {
    if (closing) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "the scene is closing");
    }
  }

  void forget(Unit unit) {
    units.remove(unit.unitId(), unit);
    stopIfDone();
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private M2G_CreateUnit createUnit(G2M_CreateUnit request) {
    checkOpen();
    Unit unit = units.computeIfAbsent(new UnitId(request.getUnitId()), id -> new Unit(this, id));
    unit.expectSession();
    return M2G_CreateUnit.newBuilder().setUnit(unit.id().value()).build();
  }

  private void stopIfDone() {
    if (closing && units.isEmpty()) {
      stop();
      closed.complete(null);
    }
  }
}
