package dev.shardway.internal.map;

import dev.shardway.game.GameModule;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.custody.AuditExpiry;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.design.MapRow;
import dev.shardway.internal.directory.ClusterRoutes;
import dev.shardway.internal.directory.Directory;
import dev.shardway.internal.directory.Placement;
import dev.shardway.internal.directory.Routes;
import dev.shardway.internal.edition.Editions;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.locate.Residents;
import dev.shardway.internal.map.region.StoreProbe;
import dev.shardway.internal.map.scene.Content;
import dev.shardway.internal.map.scene.MovePacer;
import dev.shardway.internal.map.scene.SceneServices;
import dev.shardway.internal.map.scene.Terrain;
import dev.shardway.internal.map.service.BackOffice;
import dev.shardway.internal.map.service.Hosting;
import dev.shardway.internal.map.service.ServiceHost;
import dev.shardway.internal.map.unit.Unit;
import dev.shardway.internal.nav.NavMesh;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.records.SceneKey;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What the scenes and services of one process share. */
final class MapProcess {
  private final Node node;
  private final Surroundings surroundings;
  private final Directory directory;
  private final Placement placement;
  private final Set<Unit> census = ConcurrentHashMap.newKeySet();
  private final WarmUp warmUp;
  private final MovePacer pacer = new MovePacer();
  private final Map<String, NavMesh> meshes = new ConcurrentHashMap<>();
  private final List<Runnable> reloadListeners = new CopyOnWriteArrayList<>();
  private volatile @Nullable Content content;

  MapProcess(Node node, List<GameModule> modules, Surroundings surroundings) {
    this.node = node;
    this.surroundings = surroundings;
    warmUp = new WarmUp(node, this::content);
    directory = new Directory(node);
    placement = new Placement(node, directory, () -> edition().design());
    var _ = new Editions(node, modules, this::prepare);
  }

  Node node() {
    return node;
  }

  /** The units that hold a character. */
  Set<Unit> census() {
    return census;
  }

  WarmUp warmUp() {
    return warmUp;
  }

  Edition edition() {
    return content().edition();
  }

  /** On the loop. */
  MapLoop newLoop(ActorLoop loop) {
    Routes routes =
        new ClusterRoutes(
            loop, node, directory, placement, map -> edition().sceneRules().opensByMessage(map));
    GameLoop home = new GameLoop(loop, directory.custody(), routes);
    Residents residents = new Residents(loop);
    Hosting hosting =
        new Hosting(
            home,
            residents,
            this::edition,
            surroundings.clocks().apply(loop),
            surroundings.randoms(),
            node.config().world().autosave());
    SceneServices services =
        new SceneServices(
            node.config(),
            home,
            residents,
            node.claims(),
            placement,
            node.errands(),
            pacer,
            new StoreProbe(home.custody()),
            this::content,
            census,
            node.vitals().tickTimer(),
            surroundings.feignsGhosts());
    ServiceHost host = new ServiceHost(loop, hosting, loop == node.loops().getFirst());
    if (loop == node.loops().getFirst()) {
      var _ = new BackOffice(loop, hosting, node.membership());
    }
    Duration retention = node.config().store().auditRetention();
    if (retention != null && loop == node.loops().getFirst()) {
      var _ = new AuditExpiry(new Strand(loop, hosting.clock()), home.custody(), retention);
    }
    MapLoop made = new MapLoop(loop, services, surroundings, host, node.membership(), warmUp);
    reloadListeners.add(made::reload);
    return made;
  }

  private Content content() {
    return Objects.requireNonNull(content);
  }

  /** The open regions of a line must agree on their size. */
  private void checkRegionsStay(Design former, Design next) {
    for (MapRow map : next.maps()) {
      String lines = SceneKey.linePrefix(map.id());
      if (!Objects.equals(former.regions().get(map.id()), next.regions().get(map.id()))
          && node.claims().holders().keySet().stream().anyMatch(claim -> claim.startsWith(lines))) {
        throw Design.mistake(
            next.maps(),
            map,
            "region",
            "it cannot change while a line of the map " + map.name() + " is open");
      }
    }
  }

  private Runnable prepare(Edition edition) {
    Content former = content;
    if (former != null) {
      checkRegionsStay(former.edition().design(), edition.design());
    }
    Content next =
        new Content(edition, Terrain.loadAll(edition.design(), meshes, surroundings.cache()));
    return () -> {
      content = next;
      edition.indexes().forEach(node.store().queries()::build);
      reloadListeners.forEach(Runnable::run);
    };
  }
}
