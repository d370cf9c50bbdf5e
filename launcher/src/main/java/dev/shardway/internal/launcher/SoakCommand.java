package dev.shardway.internal.launcher;

import dev.shardway.internal.config.Logging;
import dev.shardway.internal.manager.ChildCommands;
import dev.shardway.internal.soak.Soak;
import dev.shardway.internal.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "soak",
    description =
        "Starts a cluster of its own, kills and pauses its processes under bots, and checks that"
            + " nothing is lost.",
    showDefaultValues = true,
    sortOptions = false)
final class SoakCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--faults", paramLabel = "N", description = "How many faults.")
  private int faults = 20;

  @Option(names = "--bots", paramLabel = "N", description = "How many bots.")
  private int bots = 12;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed deals the same faults.")
  private long seed = 1;

  @Option(
      names = "--store",
      paramLabel = "URI",
      showDefaultValue = Visibility.NEVER,
      description = "An empty MongoDB database. Without it, SQLite is used and nothing is paused.")
  private @Nullable String store;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where the soak makes its folder, which stays if the run fails.")
  private Path data = Path.of("data");

  @Override
  public Integer call() throws IOException, InterruptedException {
    Logging.quiet();
    var settings =
        new Soak.Settings(
            ChildCommands.shortLived(Shardway.class),
            Optional.ofNullable(store),
            bots,
            faults,
            seed);
    LiveLine line =
        new LiveLine(
            spec.commandLine().getOut(), spec.commandLine().getErr(), StopSignals.listen());
    Path cache = Files.createDirectories(data.toAbsolutePath().resolve("cache"));
    Path folder = Files.createTempDirectory(data.toAbsolutePath(), "soak-");
    Files.createSymbolicLink(folder.resolve("cache"), cache);
    Soak.Report report;
    try {
      report = new Soak(settings, line).run(folder);
    } catch (IllegalArgumentException | StoreException refused) {
      WarmUpCommand.delete(folder);
      throw refused;
    }
    line.clear();
    report.figures().forEach(line.out()::println);
    if (!report.findings().isEmpty()) {
      throw new IllegalStateException(
          "the soak failed; its logs are in %s%n%s"
              .formatted(folder.resolve("logs"), String.join("\n", report.findings())));
    }
    WarmUpCommand.delete(folder);
    line.out()
        .println(
            "Passed: one owner for each character, every acknowledged change present, every request"
                + " ended, nothing left over");
    return 0;
  }
}
