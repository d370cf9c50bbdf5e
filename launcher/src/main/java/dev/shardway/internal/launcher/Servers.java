package dev.shardway.internal.launcher;

import dev.shardway.game.GameModule;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.control.Control;
import dev.shardway.internal.gate.GateServer;
import dev.shardway.internal.location.LocationServer;
import dev.shardway.internal.map.MapServer;
import dev.shardway.internal.node.Server;
import dev.shardway.internal.patch.PatchRole;
import dev.shardway.internal.realm.RealmServer;
import dev.shardway.sample.SampleGame;
import java.util.List;

/** From a role to its server. */
final class Servers {
  private Servers() {}

  /** For a server that shares its JVM, and so has no Manager. */
  static Server start(ClusterConfig config, ProcessConfig process) {
    return start(config, process, builtInModules(config), () -> {});
  }

  static Server start(
      ClusterConfig config, ProcessConfig process, List<GameModule> modules, Runnable restart) {
    Server server = startRole(config, process, modules);
    Control.open(server, process.id(), restart);
    return server;
  }

  static List<GameModule> builtInModules(ClusterConfig config) {
    return config.game().sample() ? List.of(new SampleGame()) : List.of();
  }

  private static Server startRole(
      ClusterConfig config, ProcessConfig process, List<GameModule> modules) {
    return switch (process.role()) {
      case REALM -> RealmServer.start(config, process, modules);
      case GATE -> GateServer.start(config, process, modules);
      case MAP -> {
        Server map = MapServer.start(config, process, modules);
        // A first start bakes the maps, and the heap would keep the size that this took.
        System.gc();
        yield map;
      }
      case LOCATION -> LocationServer.start(config, process);
      case PATCH -> PatchRole.start(config, process);
      case MANAGER -> throw new IllegalArgumentException("a Manager is started by `up`");
    };
  }
}
