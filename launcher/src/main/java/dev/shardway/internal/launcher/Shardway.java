package dev.shardway.internal.launcher;

import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code shardway} command. */
@Command(
    name = "shardway",
    description = "A sharded MMO server cluster.",
    mixinStandardHelpOptions = true,
    versionProvider = Shardway.Version.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      BotsCommand.class,
      ConfigCommand.class,
      NavCommand.class,
      PakCommand.class,
      PatchCommand.class
    })
public final class Shardway {
  private Shardway() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** A command that throws prints the exception's message alone, and exits with 1. */
  static CommandLine commandLine() {
    return new CommandLine(new Shardway())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (error, command, _) -> {
              String message = Objects.requireNonNullElse(error.getMessage(), error.toString());
              command.getErr().println("shardway: " + message);
              return 1;
            });
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Shardway.class.getPackage().getImplementationVersion();
      return new String[] {"shardway " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
