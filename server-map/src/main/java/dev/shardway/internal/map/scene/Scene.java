package dev.shardway.internal.map.scene;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Clock;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.config.WorldConfig;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.map.space.EntityIds;
import dev.shardway.internal.map.space.Inboxes;
import dev.shardway.internal.map.space.Space;
import dev.shardway.internal.map.space.World;
import dev.shardway.internal.nav.Pathfinder;
import dev.shardway.internal.proto.Scene_Deliver;
import dev.shardway.internal.records.RegionGrid;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The life of one running copy of a map, from its opening to its end on this Map. The methods from
 * {@link #open} to {@link #toString} are for any thread; the rest need the scene's turn.
 */
public final class Scene extends Actor {
  public static final String CLOSURES_LOST =
      "a move dropped code that after or later held; schedule a message instead";

  private static final Logger LOG = LoggerFactory.getLogger(Scene.class);

  /** How long a region stays where it has been moved, however busy that is. */
  private static final Duration SETTLING = Duration.ofMinutes(1);

  private enum Stage {
    /** It is claiming its key and its document. */
    OPENING,
    /** It is empty, until its predecessor has moved in. */
    AWAITING,
    OPEN,
    /** Its last units are leaving. */
    CLOSING,
    /** It runs on another Map, to which its last units are following. */
    MOVED
  }

  private final SceneKey key;
  private final SceneServices services;

  private final Space space;
  private final Ground ground;
  private final SceneActor game;
  private final SceneState state;
  private final Obstacles obstacles;
  private final SceneClaim claim;
  private final Survey survey;
  private final Travel travel;
  private final Script script;
  private final Roster roster;
  private final Departures departures;
  private final @Nullable SceneRegion region;
  private final Vacancy vacancy;
  private final Tick tick;
  private final SceneMove move;
  private final Arrivals arrivals;
  private final CompletableFuture<Void> closed = new CompletableFuture<>();

  private volatile Stage stage = Stage.OPENING;

  private boolean isDraining;
  private boolean isClosedByGame;
  private volatile boolean isMovable;

  /** {@code scripts} is given a scene that is not fully built, and may only keep the reference. */
  public Scene(
      ActorLoop loop,
      Clock local,
      RandomGenerator random,
      SceneKey key,
      Terrain terrain,
      SceneServices services,
      Function<Scene, Script> scripts) {
    super(new Strand(loop, new SceneClock(local)));
    this.key = key;
    this.services = services;

    WorldConfig settings = services.config().world();
    Edition edition = services.content().get().edition();
    RegionGrid grid = edition.design().regionsOf(key).orElse(null);
    EntityIds ids = grid == null ? new EntityIds() : new EntityIds(random);
    World world = new World(settings.viewRadius(), settings.viewCap(), ids);
    Inboxes inboxes = new Inboxes(() -> tell(id(), Scene_Deliver.getDefaultInstance()));
    Pathfinder pathfinder = terrain.mesh().newPathfinder();
    space = Space.of(world, pathfinder, inboxes, random, this::now, loop.incidents()::count);
    ground = new Ground(space, terrain, edition.design(), key, this::now);
    game = new SceneActor(strand(), services.home(), edition, key, random, this::face);
    state = new SceneState(game, key, id());
    obstacles = new Obstacles(space, state, game);
    claim = new SceneClaim(this, key, services.claims());
    survey = new Survey(this, key, ground, world, services.tickTimer());
    travel = new Travel(id(), key, ground, services);
    script = scripts.apply(this);
    roster = new Roster(id(), key, services, game, space, ground, survey, travel, script);
    departures = new Departures(roster, travel, services);
    region =
        grid == null
            ? null
            : new SceneRegion(this, game, grid, terrain.mesh(), services, roster, obstacles);
    vacancy = new Vacancy(this, game, roster, region, () -> close(Departures.Way.AWAY));
    tick = new Tick(this, settings.tick(), space, script, survey, roster, region);
    move = new SceneMove(this, services, tick);
    arrivals = new Arrivals(this, (SceneClock) strand().clock());
    world.onArrival(script::arrived);
    world.onStart(script::started);
    world.onChange(tick::wake);
    world.onFlush(tick::flush);
    roster.onChange(this::watchEmptiness);
    roster.onViewResumed(tick::catchUp);
  }

  /** Claims its key, and fills itself. Those who find it meanwhile wait in its mailbox. */
  public CompletableFuture<Void> open() {
    CompletableFuture<Void> opened = new CompletableFuture<>();
    strand()
        .execute(
            () -> {
              start();
              laterWaiting(() -> claimAndFill(opened));
            });
    return opened;
  }

  /** Stays empty for a scene that is to move in. Completes once it takes mail. */
  public CompletableFuture<Void> succeed(InstanceId moving) {
    return CompletableFuture.runAsync(
        () -> {
          stage = Stage.AWAITING;
          game.pause();
          start();
          arrivals.await(moving);
        },
        strand());
  }

  /** Goes to another Map, whole or as its players alone. Nobody is put out of the world for it. */
  public void drain() {
    order(
        () -> {
          if (!isDraining) {
            isDraining = true;
            evacuate();
          }
        });
  }

  /** Saves all, and ends. */
  public void shutDown() {
    order(() -> close(Departures.Way.OUT_OF_WORLD));
  }

  /** Another scene took its key while this process was cut off. */
  public void claimLost() {
    order(
        () -> {
          if (claim.isHeld() && stage == Stage.OPEN) {
            close(Departures.Way.TO_SUCCESSOR);
            // Their senders gave up on this process, and a seat would keep the stale copy running.
            List.copyOf(roster.units()).forEach(unit -> unit.later(unit::retireIfEmpty));
          }
        });
  }

  /** Some scene of the cluster has opened, closed or moved. */
  public void claimsChanged() {
    if (region != null) {
      order(region.border()::review);
    }
  }

  /** Whether it is a region that may be moved to even the load. */
  public boolean isMovable() {
    return isMovable;
  }

  /** Tries once to go to that loop of another Map. */
  public void moveTo(InstanceId loop) {
    order(() -> move.tryTo(loop));
  }

  /** Goes over to the process's newest content. */
  public void reload() {
    order(this::refresh);
  }

  /** On the loop. It takes its place in the turn's order, ahead of any later attachment. */
  public void interrupted(InstanceId peer) {
    strand()
        .run(
            () -> {
              state.doubt();
              region().ifPresent(own -> own.border().interrupted(peer));
              List.copyOf(roster.units()).forEach(unit -> unit.interrupted(peer));
            });
  }

  public CompletableFuture<Void> closed() {
    return closed;
  }

  public boolean isSaveOwed() {
    return state.isSaveOwed();
  }

  public Survey survey() {
    return survey;
  }

  public SceneKey key() {
    return key;
  }

  @Override
  public String toString() {
    String copy = key.isInstance() ? "instance " + key.instance() : "line " + key.line();
    return "scene "
        + survey.summary().getMapName()
        + ", "
        + copy
        + (region == null ? "" : ", region " + key.region());
  }

  public Space space() {
    return space;
  }

  public Ground ground() {
    return ground;
  }

  public Obstacles obstacles() {
    return obstacles;
  }

  public SceneActor game() {
    return game;
  }

  public SceneState state() {
    return state;
  }

  public Roster roster() {
    return roster;
  }

  /** Empty unless it is one. */
  public Optional<SceneRegion> region() {
    return Optional.ofNullable(region);
  }

  SceneRegion requireRegion() {
    return region()
        .orElseThrow(() -> new Refusal(ErrorCode.UNAVAILABLE, "that scene is no region"));
  }

  Arrivals arrivals() {
    return arrivals;
  }

  Script script() {
    return script;
  }

  /** For a test. */
  public boolean feignsGhosts() {
    return services.feignsGhosts();
  }

  public Travel travel() {
    return travel;
  }

  public boolean hasMoved() {
    return stage == Stage.MOVED;
  }

  public void needTick() {
    tick.wake();
  }

  public void keepOpen(boolean isKeptOpen) {
    vacancy.keepOpen(isKeptOpen);
  }

  public void closeForGame() {
    isClosedByGame = true;
    later(() -> close(Departures.Way.AWAY));
  }

  private void claimAndFill(CompletableFuture<Void> opened) {
    try {
      claim.acquire();
      refresh();
      if (game.edition().sceneRules().isSaved(key.map())) {
        state.load(services.config().world().autosave(), this::replaced);
      }
      region().ifPresent(SceneRegion::awaitIds);
      ground.populate(() -> region == null ? List.of() : region.strays().nextDoor());
      begin();
      isMovable = region != null;
      script.opened();
      opened.complete(null);
    } catch (RuntimeException e) {
      end();
      opened.completeExceptionally(e);
    }
  }

  private void begin() {
    stage = Stage.OPEN;
    roster.open();
    game.start();
    game.beginTimers();
    tick.begin();
    region().ifPresent(SceneRegion::begin);
    watchEmptiness();
  }

  /** All of its predecessor is here. */
  void takeOverFrom(InstanceId predecessor, boolean isClosing) {
    begin();
    game.resume();
    claim.takeOver(predecessor, this::replaced);
    saveIfDeclared();
    if (region != null) {
      after(SETTLING, () -> isMovable = true);
    }
    if (isClosing) {
      closeForGame();
    } else if (isDraining) {
      evacuate();
    }
  }

  private void evacuate() {
    if (stage != Stage.OPEN) {
      return;
    }
    if (region != null || state.isSaved() || game.edition().sceneRules().movesAllWhole()) {
      move.begin();
      return;
    }
    if (!roster.isEmpty() || isKeptOpen()) {
      LOG.info("{} opens afresh on another Map, as the game does not call moveScenesWhole", this);
    }
    close(Departures.Way.TO_SUCCESSOR);
  }

  private void close(Departures.Way way) {
    // The game's listeners may have last changes to make.
    if (stage == Stage.OPEN && state.deferPastLoan(() -> close(way))) {
      return;
    }
    boolean isClosing = stage == Stage.CLOSING || stage == Stage.MOVED;
    if (isClosing && way != Departures.Way.OUT_OF_WORLD) {
      return;
    }
    if (!isClosing) {
      boolean wasOpen = stage == Stage.OPEN;
      stage = Stage.CLOSING;
      roster.close("the scene is closing");
      region().ifPresent(own -> own.border().shut(true));
      if (wasOpen) {
        script.closing();
      }
    }
    if (way == Departures.Way.TO_SUCCESSOR) {
      // The successor needs the key, and a document that names no owner, to take the players.
      laterWaiting(
          () -> {
            state.components().markDirty();
            release();
          });
    }
    departures.begin(way);
    watchEmptiness();
  }

  /** Another scene has its key or its document, or is to have them. */
  void replaced() {
    later(() -> close(Departures.Way.TO_SUCCESSOR));
  }

  boolean isOpen() {
    return stage == Stage.OPEN;
  }

  /** A scene that has just moved here may not have its key yet, and so could not hand it on. */
  boolean hasKey() {
    return claim.isHeld();
  }

  boolean isAwaiting() {
    return stage == Stage.AWAITING;
  }

  boolean isDraining() {
    return isDraining;
  }

  boolean isClosedByGame() {
    return isClosedByGame;
  }

  boolean isKeptOpen() {
    return vacancy.isKeptOpen();
  }

  /** The move is committed. */
  void moved() {
    stage = Stage.MOVED;
    roster.close("the scene has moved");
    state.moved();
    game.stop();
  }

  /** It waits. The successor has the parcels, or never will. */
  void followSuccessor(InstanceId successor) {
    // What has queued up is refused now, so that its senders need not wait in doubt.
    resume();
    claim.awaitSuccessor(() -> await(game.custody().owners().isGone(successor)));
    claim.release();
    departures.begin(Departures.Way.AFTER_SCENE);
  }

  void moveEnded() {
    if (stage != Stage.OPEN) {
      watchEmptiness();
    }
  }

  private void watchEmptiness() {
    vacancy.review();
    if (isDone()) {
      laterWaiting(
          () -> {
            if (isDone()) {
              end();
            }
          });
    }
  }

  private boolean isDone() {
    return (stage == Stage.CLOSING || stage == Stage.MOVED)
        && roster.isEmpty()
        && !move.isUnderway();
  }

  /** It waits. The document goes first, so that whoever gets the key next can claim it. */
  private void release() {
    state.release();
    claim.release();
  }

  private void end() {
    game.stop();
    state.awaitHandler();
    release();
    stop();
    strand().onLoop(() -> closed.complete(null));
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    SceneHandlers.TABLE.dispatch(this, post);
  }

  /** Two regions that open at once wait for each other's answer. */
  @Override
  protected boolean isUrgent(int opcode) {
    return opcode == SceneHandlers.LIST_STRAYS && stage == Stage.OPENING;
  }

  /** One such message stands for all that entities have been told, so it may not be dropped. */
  @Override
  protected boolean isVital(int opcode) {
    return opcode == SceneHandlers.DELIVER;
  }

  private void order(Runnable code) {
    strand().execute(() -> later(code));
  }

  private dev.shardway.game.Scene face() {
    return script.face();
  }

  private void refresh() {
    Content newest = services.content().get();
    ground.reload(newest);
    if (game.edition() != newest.edition()) {
      roster.units().forEach(unit -> unit.reload(newest.edition()));
      game.reload(newest.edition());
      script.reloaded();
      region().ifPresent(own -> own.border().reloaded());
      saveIfDeclared();
      tick.wake();
    }
  }

  /** A reload, or a move to a newer build, can bring that rule to an open scene. */
  private void saveIfDeclared() {
    if (stage != Stage.OPEN || state.isSaved() || !game.edition().sceneRules().isSaved(key.map())) {
      return;
    }
    Duration autosave = services.config().world().autosave();
    game.laterWaiting(
        () -> {
          try {
            state.beginSaving(autosave, this::replaced);
          } catch (Refusal refusal) {
            loop().incidents().count("a scene cannot be saved yet", game.name(), refusal);
            after(autosave, this::saveIfDeclared);
          }
        });
  }
}
