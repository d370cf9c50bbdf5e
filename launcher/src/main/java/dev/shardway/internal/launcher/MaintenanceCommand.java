package dev.shardway.internal.launcher;

import dev.shardway.internal.config.Logging;
import dev.shardway.internal.control.Doors;
import dev.shardway.internal.control.StoreOnDemand;
import dev.shardway.internal.records.Maintenance;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "maintenance", description = "Closes the cluster to logins, or opens it again.")
final class MaintenanceCommand {
  @Command(name = "on", description = "Refuses logins until `off`. Those who play stay.")
  void on(
      @Mixin ClusterOptions options,
      @Option(
              names = "--message",
              paramLabel = "TEXT",
              defaultValue = "",
              description = "What players are told.")
          String message,
      @Option(
              names = "--allow",
              paramLabel = "ACCOUNT",
              description = "May still log in. Repeat it for more.")
          @Nullable List<String> allowed) {
    changeAndShow(options, doors -> doors.close(message, allowed == null ? List.of() : allowed));
  }

  @Command(name = "off", description = "Takes logins again.")
  void off(@Mixin ClusterOptions options) {
    changeAndShow(options, Doors::open);
  }

  @Command(name = "show", description = "Tells whether the cluster is closed.")
  void show(@Mixin ClusterOptions options) {
    changeAndShow(options, _ -> {});
  }

  /** It needs the store alone, so a cluster can be closed before it starts. */
  private static void changeAndShow(ClusterOptions options, Consumer<Doors> change) {
    Logging.quiet();
    try (StoreOnDemand store = new StoreOnDemand(options.readRunning().store())) {
      Doors doors = new Doors(store);
      change.accept(doors);
      Shardway.console()
          .println(doors.maintenance().map(MaintenanceCommand::describe).orElse("Open"));
    }
  }

  private static String describe(Maintenance maintenance) {
    List<String> allowed = maintenance.allowed();
    return "Closed"
        + (allowed.isEmpty() ? "" : " to all but " + String.join(", ", allowed))
        + ": "
        + maintenance.message();
  }
}
