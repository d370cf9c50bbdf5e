package dev.shardway.internal.map;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Responder;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.map.scene.Inspection;
import dev.shardway.internal.map.scene.Scene;
import dev.shardway.internal.map.scene.SceneServices;
import dev.shardway.internal.map.scene.Terrain;
import dev.shardway.internal.map.script.SceneScript;
import dev.shardway.internal.map.service.ServiceHost;
import dev.shardway.internal.proto.Map_GetLoad;
import dev.shardway.internal.proto.Map_GetOutline;
import dev.shardway.internal.proto.Map_HadActor;
import dev.shardway.internal.proto.Map_HasActor;
import dev.shardway.internal.proto.Map_ListScenes;
import dev.shardway.internal.proto.Map_Load;
import dev.shardway.internal.proto.Map_OpenScene;
import dev.shardway.internal.proto.Map_OpenedScene;
import dev.shardway.internal.proto.Map_Scenes;
import dev.shardway.internal.proto.Map_WarmUp;
import dev.shardway.internal.proto.Map_WarmedUp;
import dev.shardway.internal.records.Region;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Opens and closes the scenes of one event loop. None of its handlers holds its mailbox. */
final class MapLoop extends Actor {
  private static final Handlers<MapLoop> HANDLERS =
      new Handlers<MapLoop>()
          .onDeferredRequest(Map_OpenScene.class, MapLoop::openScene)
          .onDeferredRequest(Map_GetOutline.class, MapLoop::outline)
          .onDeferredRequest(Map_WarmUp.class, (loop, _, responder) -> loop.warmUp(responder))
          .onRequest(Map_ListScenes.class, (loop, _) -> loop.listScenes())
          .onRequest(
              Map_GetLoad.class,
              (loop, _) -> Map_Load.newBuilder().setLoad(loop.balancer.load()).build())
          .onRequest(Map_HasActor.class, MapLoop::hasActor);

  private final SceneServices services;
  private final Surroundings surroundings;
  private final ServiceHost serviceHost;
  private final RegionBalancer balancer;
  private final WarmUp warmUp;

  /** Concurrent, since other threads read it. */
  private final Map<InstanceId, Scene> scenes = new ConcurrentHashMap<>();

  private final Map<SceneKey, CompletableFuture<Scene>> opening = new HashMap<>();
  private boolean isClosing;

  MapLoop(
      ActorLoop loop,
      SceneServices services,
      Surroundings surroundings,
      ServiceHost host,
      Membership membership,
      WarmUp warmUp) {
    super(new Strand(loop), loop.id());
    this.services = services;
    this.surroundings = surroundings;
    serviceHost = host;
    this.warmUp = warmUp;
    balancer = new RegionBalancer(this, membership, scenes.values());
    services.claims().onChange(() -> scenes.values().forEach(Scene::claimsChanged));
    loop.onInterruption(peer -> scenes.values().forEach(scene -> scene.interrupted(peer)));
    services
        .claims()
        .onLost(
            key ->
                scenes.values().stream()
                    .filter(scene -> scene.key().claim().equals(key))
                    .forEach(Scene::claimLost));
    start();
  }

  /**
   * For any thread. Opens no more scenes, gives each the order, and completes when they and the
   * services have ended.
   */
  CompletableFuture<Void> close(Consumer<Scene> order) {
    return CompletableFuture.supplyAsync(
            () -> {
              isClosing = true;
              scenes.values().forEach(order);
              return CompletableFuture.allOf(
                  scenes.values().stream().map(Scene::closed).toArray(CompletableFuture<?>[]::new));
            },
            strand())
        .thenCompose(closed -> closed)
        // Services last, since units may call them as they leave.
        .thenCompose(_ -> serviceHost.close());
  }

  /** For any thread. */
  void reload() {
    scenes.values().forEach(Scene::reload);
    serviceHost.reload();
  }

  /** For any thread. */
  long saveLag() {
    return scenes.values().stream().mapToLong(scene -> scene.survey().saveLag()).max().orElse(0);
  }

  /** For any thread. */
  List<String> unsavedScenes() {
    return scenes.values().stream()
        .filter(Scene::isSaveOwed)
        .map(scene -> scene.key().claim())
        .toList();
  }

  ServiceHost serviceHost() {
    return serviceHost;
  }

  boolean isAtRest() {
    return services.home().isAtRest();
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private void openScene(Map_OpenScene request, Responder responder) {
    SceneKey key =
        new SceneKey(
            request.getMap(),
            request.getLine(),
            request.getInstance(),
            new Region(request.getRegionX(), request.getRegionZ()));
    if (request.getPredecessor() != 0) {
      Scene successor = newScene(key);
      successor
          .succeed(new InstanceId(request.getPredecessor()))
          .thenRunAsync(() -> responder.reply(opened(successor.id().value())), strand());
    } else if (services.claims().holder(key.claim()).isPresent() && !opening.containsKey(key)) {
      replyWithHolder(key, responder, new Refusal(ErrorCode.UNAVAILABLE, "it has just closed"));
    } else {
      opening
          .computeIfAbsent(key, this::open)
          .whenCompleteAsync(
              (scene, error) -> {
                opening.remove(key);
                if (error == null) {
                  responder.reply(opened(scene.id().value()));
                } else {
                  replyWithHolder(key, responder, services.errands().refusalFor(error));
                }
              },
              strand());
    }
  }

  private CompletableFuture<Scene> open(SceneKey key) {
    Scene scene = newScene(key);
    return scene.open().thenApply(_ -> scene);
  }

  /**
   * Another Map may have been faster. A scene of this loop that failed may still show as holder.
   */
  private void replyWithHolder(SceneKey key, Responder responder, Refusal otherwise) {
    InstanceId holder = new InstanceId(services.claims().holder(key.claim()).orElse(0));
    if (holder.value() == 0 || (holder.loop().equals(id()) && !scenes.containsKey(holder))) {
      responder.fail(otherwise);
    } else {
      responder.reply(opened(holder.value()));
    }
  }

  private Scene newScene(SceneKey key) {
    Terrain terrain = terrain(key.map());
    if (isClosing) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "that Map opens no more scenes");
    }
    if (!services.claims().canAcquire()) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "ZooKeeper is away, or has only just come back");
    }
    if (services.content().get().edition().design().regionsOf(key).isPresent()) {
      balancer.begin();
    } else if (!key.equals(key.whole())) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "at this Map that map has no regions");
    }
    Scene scene =
        new Scene(
            loop(),
            surroundings.clocks().apply(loop()),
            surroundings.randoms().apply(key.claim()),
            key,
            terrain,
            services,
            SceneScript::new);
    scenes.put(scene.id(), scene);
    scene
        .closed()
        .thenRun(
            () -> {
              // One that a stop could not save stays, to be named.
              if (!isClosing || !scene.isSaveOwed()) {
                scenes.remove(scene.id());
              }
            });
    return scene;
  }

  private Terrain terrain(int map) {
    Terrain terrain = services.content().get().terrains().get(map);
    if (terrain == null) {
      throw new Refusal(ErrorCode.NO_SUCH_MAP, "this Map lacks that map");
    }
    return terrain;
  }

  private void outline(Map_GetOutline request, Responder responder) {
    Terrain terrain = terrain(request.getMap());
    services
        .errands()
        .run(() -> Inspection.outline(terrain), strand(), responder::reply, responder::fail);
  }

  private void warmUp(Responder responder) {
    warmUp
        .practise()
        .whenCompleteAsync(
            (_, error) -> {
              if (error == null) {
                responder.reply(Map_WarmedUp.getDefaultInstance());
              } else {
                responder.fail(services.errands().refusalFor(error));
              }
            },
            strand());
  }

  private Map_Scenes listScenes() {
    return Map_Scenes.newBuilder()
        .addAllScenes(scenes.values().stream().map(scene -> scene.survey().summary()).toList())
        .build();
  }

  private Map_HadActor hasActor(Map_HasActor question) {
    return Map_HadActor.newBuilder().setRuns(loop().find(question.getActor()) != null).build();
  }

  private static Map_OpenedScene opened(long scene) {
    return Map_OpenedScene.newBuilder().setScene(scene).build();
  }
}
