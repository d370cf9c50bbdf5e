package dev.shardway.internal.map.warmup;

import static dev.shardway.game.Entity.DETAILS;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.shardway.game.Outcome;
import dev.shardway.game.Point;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.custody.Custody;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.game.Installer;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.link.LinkServer;
import dev.shardway.internal.link.LinkSettings;
import dev.shardway.internal.map.handover.Handover;
import dev.shardway.internal.map.scene.Content;
import dev.shardway.internal.map.scene.Terrain;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.net.Transport;
import dev.shardway.internal.proto.G2M_Attach;
import dev.shardway.internal.proto.M2G_Attach;
import dev.shardway.proto.C2M_Echo;
import dev.shardway.proto.Frame_ClickMap;
import io.netty.channel.EventLoopGroup;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Moves a made-up crowd from scene to scene, and is the session of all its players. */
public final class Practice extends Actor {
  // The JVM compiles a method after some hundreds of calls.
  static final int PLAYERS = 150;
  private static final int MOVES = 4;
  private static final int PLAYERS_A_TICK = 25;

  private final ClusterConfig config;
  private final Terrain terrain;
  private final Edition edition;
  private final GameLoop home;

  private Practice(ActorLoop loop, ClusterConfig config, Content content) {
    super(new Strand(loop));
    this.config = config;
    terrain = content.terrains().values().iterator().next();
    edition = withoutCode(content.edition());
    Custody custody =
        new Custody(
            new PracticeStore(PracticeScene.keyOn(terrain)),
            _ -> completedFuture(true),
            loop.incidents());
    home = new GameLoop(loop, custody, new NoRoutes());
    start();
  }

  /** Completes with the number of players that have come through all moves. For any thread. */
  public static CompletableFuture<Integer> run(
      ClusterConfig config, Content content, Incidents incidents) {
    EventLoopGroup group = Transport.newGroup("warm-up", 1);
    var links = new LinkServer(new byte[1], _ -> Optional.empty(), LinkSettings.DEFAULT, incidents);
    ActorLoop loop = new ActorLoop(InstanceId.service(1, 0), group.next(), links, incidents);
    return CompletableFuture.supplyAsync(() -> new Practice(loop, config, content), loop)
        .thenComposeAsync(practice -> practice.strand().fork(practice::moveAbout), loop)
        .whenComplete(
            (_, _) -> {
              links.close();
              group.shutdownGracefully(0, 1, TimeUnit.SECONDS);
            });
  }

  @Override
  protected void receive(Envelope post) {}

  private int moveAbout() {
    PracticeScene scene = newScene();
    for (int moves = 0, refusals = 0; moves < MOVES; ) {
      play(scene);
      PracticeScene next = newScene();
      Handover handover = new Handover(scene, scene.id(), next.id(), next.id());
      try {
        handover.rehearse(scene);
        handover.send(scene);
        scene = next;
        moves++;
      } catch (Refusal refusal) {
        // On a busy machine, cold code can miss the deadline of an offer.
        if (++refusals == MOVES) {
          throw refusal;
        }
      }
    }
    return scene.idleUnits().size();
  }

  private void play(PracticeScene scene) {
    for (int first = 1; first <= PLAYERS; first += PLAYERS_A_TICK) {
      await(
          CompletableFuture.allOf(
              IntStream.range(first, first + PLAYERS_A_TICK)
                  .mapToObj(player -> attachAndAct(scene, player))
                  .toArray(CompletableFuture<?>[]::new)));
      scene.tick();
    }
  }

  private CompletableFuture<?> attachAndAct(PracticeScene scene, int player) {
    InstanceId unit = scene.seat(new UnitId(player)).id();
    G2M_Attach attach =
        G2M_Attach.newBuilder()
            .setSession(id().value())
            .setCanResume(true)
            .setLevel(1 + player % 2)
            .build();
    CompletableFuture<Outcome<M2G_Attach>> answer = new CompletableFuture<>();
    ask(unit, attach, M2G_Attach.class, DEADLINE, answer::complete);
    Point to = scene.somewhere();
    tell(unit, Frame_ClickMap.newBuilder().setX(to.x()).setY(to.y()).setZ(to.z()).build());
    tell(unit, C2M_Echo.getDefaultInstance());
    return answer.thenAccept(
        outcome -> {
          if (outcome instanceof Outcome.Failure<?> failure) {
            throw new IllegalStateException("a practice player was refused: " + failure.message());
          }
        });
  }

  private PracticeScene newScene() {
    return new PracticeScene(strand(), home, edition, config, terrain);
  }

  /** The game's components alone, so that none of its handlers or timers can run. */
  private static Edition withoutCode(Edition game) {
    Installer blank = new Installer(new ClassLoader() {}, List.of());
    game.components().values().stream().filter(each -> each != DETAILS).forEach(blank::add);
    return blank.finish(game.version(), game.design());
  }
}
