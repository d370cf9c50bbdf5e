package dev.shardway.internal.map.scene;

import dev.shardway.game.Point;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.map.region.Border;
import dev.shardway.internal.map.region.Crossings;
import dev.shardway.internal.map.region.Forwarding;
import dev.shardway.internal.map.region.Neighbourhood;
import dev.shardway.internal.map.space.Entity;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.nav.NavMesh;
import dev.shardway.internal.proto.PackedObstacles;
import dev.shardway.internal.proto.Region_News;
import dev.shardway.internal.records.Region;
import dev.shardway.internal.records.RegionGrid;
import dev.shardway.internal.records.SceneKey;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** All that a scene does only as a region: it opens its neighbours, and runs its border. */
public final class SceneRegion implements Border.Host, Crossings.Host {
  private static final String NOT_OPENED = "a region could not be opened yet";

  private static final Duration UPKEEP = Duration.ofSeconds(1);
  private static final Duration IDS_PATIENCE = Duration.ofMillis(500);

  private final Actor scene;
  private final SceneActor game;
  private final SceneKey key;
  private final RegionGrid grid;
  private final NavMesh mesh;
  private final Space space;
  private final SceneServices services;
  private final Roster roster;
  private final Obstacles obstacles;
  private final Neighbourhood around;
  private final Border border;
  private final Forwarding forwarding;
  private final Crossings crossings;
  private final Map<Region, String> claims = new HashMap<>();

  /** The neighbours that it has tried to open since the last upkeep, or is opening. */
  private final Map<Region, CompletableFuture<Boolean>> openings = new HashMap<>(0);

  private boolean isFetchingIds;
  private boolean isHushed;

  @SuppressWarnings("this-escape") // Its parts only keep the reference.
  SceneRegion(
      Actor scene,
      SceneActor game,
      RegionGrid grid,
      NavMesh mesh,
      SceneServices services,
      Roster roster,
      Obstacles obstacles) {
    this.scene = scene;
    this.game = game;
    this.grid = grid;
    this.mesh = mesh;
    this.services = services;
    this.roster = roster;
    this.obstacles = obstacles;
    key = roster.key();
    space = roster.space();
    key.region().neighbours().forEach(each -> claims.put(each, key.in(each).claim()));
    around = new Neighbourhood(grid, key.region(), scene.id(), this::holderOf);
    border = new Border(around, space, game, this);
    forwarding = new Forwarding(around, border, space, scene, game);
    crossings = new Crossings(around, border, space, game, this);
    obstacles.onChange(border::obstaclesChanged);
    roster.onCrossing(border::broadcastsSince);
    scene.strand().time();
  }

  public Forwarding forwarding() {
    return forwarding;
  }

  Border border() {
    return border;
  }

  Strays strays() {
    return new Strays(scene, key.region(), grid, space, around, border);
  }

  /** See {@link Strays#sendHome}. */
  boolean sendStraysHome() {
    return strays().sendHome(crossings);
  }

  /** It waits, though not for long: a region can do without a block of ids. */
  void awaitIds() {
    scene.await(fetchIds().completeOnTimeout(false, IDS_PATIENCE.toNanos(), TimeUnit.NANOSECONDS));
  }

  void begin() {
    border.begin();
    scene.every(UPKEEP, this::upkeep);
  }

  /** After each tick's view has been sent. */
  void beat() {
    border.beat();
    crossings.tick();
    if (roster.isOpen()) {
      around.wanted().forEach(each -> openings.computeIfAbsent(each, this::openAhead));
      if (space.world().ids().needsBlock() && !isFetchingIds) {
        var _ = fetchIds();
      }
    }
  }

  boolean needsTick() {
    return border.needsTick() || crossings.needsTick();
  }

  /** Passes on what a ghost has been told. */
  public void forward(Entity ghost) {
    if (!isHushed) {
      forwarding.forward(ghost);
    }
  }

  /** Before a move: from now on nothing comes in, and nothing sets out that could come back. */
  void hush(boolean isHushed) {
    this.isHushed = isHushed;
    border.shut(isHushed);
    space.inboxes().remind();
  }

  /** Whether nothing is on its way that could be sent back. */
  boolean isQuiet() {
    return crossings.isQuiet() && !space.inboxes().isAnyHeld();
  }

  @Override
  public void send(InstanceId neighbour, Region_News news) {
    scene.tell(neighbour, news);
  }

  @Override
  public void keepUpWith(Instant reading) {
    ((SceneClock) scene.strand().clock()).keepUpWith(reading);
  }

  @Override
  public PackedObstacles obstacles() {
    return obstacles.packAll();
  }

  @Override
  public Optional<Unit> unit(UnitId character) {
    return roster.unit(character);
  }

  @Override
  public InstanceId prepareFor(Region region) {
    services.storeProbe().check(scene);
    return open(region);
  }

  @Override
  public boolean mayCross() {
    return roster.isOpen() && !isHushed;
  }

  private void upkeep() {
    border.sendHeartbeat();
    openings.values().removeIf(CompletableFuture::isDone);
    if (!openings.keySet().containsAll(around.wanted())) {
      space.world().needTick();
    }
    if (border.isWatched()) {
      space.wanderers().noticeGhosts(scene.now());
    }
  }

  private long holderOf(Region region) {
    String claim = claims.get(region);
    return services.claims().holder(claim == null ? key.in(region).claim() : claim).orElse(0);
  }

  private CompletableFuture<Boolean> openAhead(Region region) {
    if (!hasGround(region)) {
      // Never done, and so never tried again.
      return new CompletableFuture<>();
    }
    return scene
        .strand()
        .fork(() -> open(region).value() != 0)
        .exceptionally(
            error -> {
              scene
                  .loop()
                  .incidents()
                  .count(NOT_OPENED, claims.get(region) + ": " + error.getMessage(), error);
              return false;
            });
  }

  private boolean hasGround(Region region) {
    float size = grid.size();
    return mesh.mayHaveGroundIn(
        new Point(region.x() * size, 0, region.z() * size),
        new Point((region.x() + 1) * size, 0, (region.z() + 1) * size));
  }

  private InstanceId open(Region region) {
    long holder = holderOf(region);
    return holder != 0
        ? new InstanceId(holder)
        : scene.await(services.errands().run(() -> services.placement().open(key.in(region))));
  }

  private CompletableFuture<Boolean> fetchIds() {
    isFetchingIds = true;
    return game.custody()
        .store()
        .next("entity-ids/" + key.map() + "/" + key.line())
        .handleAsync(
            (number, error) -> {
              if (error == null) {
                space.world().ids().addBlock(number);
                isFetchingIds = false;
              } else {
                scene
                    .loop()
                    .incidents()
                    .count("the store failed", key.claim() + ": " + error.getMessage(), error);
                scene.after(UPKEEP, () -> isFetchingIds = false);
              }
              return error == null;
            },
            scene.strand());
  }
}
