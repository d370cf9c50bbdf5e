package dev.shardway.internal.map;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.cluster.Claims;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.locate.Residents;
import dev.shardway.internal.proto.Map_GetOutline;
import dev.shardway.internal.proto.Map_HadScene;
import dev.shardway.internal.proto.Map_HasScene;
import dev.shardway.internal.proto.Map_ListScenes;
import dev.shardway.internal.proto.Map_OpenScene;
import dev.shardway.internal.proto.Map_OpenedScene;
import dev.shardway.internal.proto.Map_Outline;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.ErrorCode;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Opens and closes the scenes of one event loop. */
final class MapLoop extends Actor {
  private static final Handlers<MapLoop> HANDLERS =
      new Handlers<MapLoop>()
          .onWaitingRequest(Map_OpenScene.class, MapLoop::openScene)
          .onWaitingRequest(Map_GetOutline.class, MapLoop::outline)
          .onRequest(Map_ListScenes.class, (loop, _) -> Inspection.list(loop.scenes.values()))
          .onRequest(Map_HasScene.class, MapLoop::hasScene);

  final GameLoop home;
  final ServiceHost services;

  private final MapProcess process;
  private final Claims claims;
  private final Residents residents;

  /** Concurrent, since each scene has its own turn and removes itself. */
  private final Map<InstanceId, Scene> scenes = new ConcurrentHashMap<>();

  private volatile boolean closing;

  MapLoop(ActorLoop loop, MapProcess process) {
    super(new Strand(loop), loop.id());
    this.process = process;
    claims = process.node().claims();
    residents = new Residents(loop);
    home = new GameLoop(loop, process.node(), process.scenes());
    services = new ServiceHost(loop, process, home, residents);
    process.onReload(
        () -> scenes.values().forEach(scene -> scene.strand().execute(scene::refresh)));
    loop.onInterruption(peer -> scenes.values().forEach(scene -> scene.interrupted(peer)));
    claims.onLost(
        key ->
            scenes.values().stream()
                .filter(scene -> scene.key.claim().equals(key))
                .forEach(Scene::close));
    start();
  }

  /** For any thread. Completes when every unit and service is saved. */
  CompletableFuture<Void> close() {
    closing = true;
    // Services last, since units may call them as they leave.
    return CompletableFuture.allOf(
            scenes.values().stream().map(Scene::close).toArray(CompletableFuture<?>[]::new))
        .thenCompose(_ -> services.close());
  }

  /** For any thread. */
  long saveLag() {
    return scenes.values().stream().mapToLong(scene -> scene.survey.saveLag()).max().orElse(0);
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private Terrain terrain(int map) {
    Terrain terrain = process.content().terrains().get(map);
    if (terrain == null) {
      throw new Refusal(ErrorCode.NO_SUCH_MAP, "this Map lacks that map");
    }
    return terrain;
  }

  private Map_Outline outline(Map_GetOutline request) {
    Terrain terrain = terrain(request.getMap());
    return await(process.node().errands().run(() -> Inspection.outline(terrain)));
  }

  private Map_OpenedScene openScene(Map_OpenScene request) {
    Terrain terrain = terrain(request.getMap());
    SceneKey wanted = new SceneKey(request.getMap(), request.getLine(), request.getInstance());
    String key = wanted.claim();
    if (claims.holder(key).isEmpty()) {
      host(new Scene(loop(), wanted, process, residents, home, terrain));
    }
    long holder =
        claims
            .holder(key)
            .orElseThrow(() -> new Refusal(ErrorCode.UNAVAILABLE, "no scene can open now"));
    return Map_OpenedScene.newBuilder().setScene(holder).build();
  }

  /** The scene runs before the claim makes it known, so that nobody finds it missing. */
  private void host(Scene scene) {
    scenes.put(scene.id(), scene);
    scene.closed().thenRun(() -> scenes.remove(scene.id()));
    await(scene.open());
    if (!closing && await(claims.acquire(scene.key.claim(), scene.id().value()))) {
      scene.claimed();
    } else {
      scene.close();
    }
  }

  private Map_HadScene hasScene(Map_HasScene request) {
    boolean runs = scenes.containsKey(new InstanceId(request.getScene()));
    return Map_HadScene.newBuilder().setRuns(runs).build();
  }
}
