package dev.shardway.internal.launcher;

import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ConfigReport;
import dev.shardway.internal.config.Logging;
import dev.shardway.internal.edition.GameLoader;
import dev.shardway.internal.store.Stores;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "config",
    description = "Works with cluster files.",
    subcommands = ConfigCommand.Check.class)
final class ConfigCommand {
  @Command(
      name = "check",
      description = "Finds mistakes in a cluster file, and prints the settings that result.")
  static final class Check implements Runnable {
    @Spec private CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The same as --config FILE.")
    private @Nullable Path operand;

    @Mixin private ClusterOptions options = new ClusterOptions();

    @Option(
        names = "--open-store",
        description = "Also connect to the database. This creates a missing SQLite file.")
    private boolean openStore;

    @Override
    public void run() {
      if (operand != null && options.givenFile().isPresent()) {
        throw new ParameterException(spec.commandLine(), "Give FILE or --config, not both");
      }
      Path file = operand != null ? operand : options.file();
      ClusterConfig config = options.read(file);
      Logging.quiet();
      var _ = new GameLoader(config, Servers.builtInModules(config)).load();
      if (openStore) {
        Stores.open(config.store().uri()).close();
      }
      PrintWriter out = spec.commandLine().getOut();
      ConfigReport.settings(config).forEach(out::println);
      PrintWriter err = spec.commandLine().getErr();
      ConfigReport.warnings(config).forEach(warning -> err.println("warning: " + warning));
      out.println(file + " is valid" + (openStore ? ", and its store answers" : ""));
    }
  }
}
