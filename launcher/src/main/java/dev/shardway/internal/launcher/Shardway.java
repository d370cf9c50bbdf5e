package dev.shardway.internal.launcher;

import dev.shardway.internal.net.HostNames;
import dev.shardway.internal.wire.Build;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code shardway} command. */
@Command(
    name = "shardway",
    description = "A sharded MMO server cluster.",
    mixinStandardHelpOptions = true,
    versionProvider = Shardway.VersionLine.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      DevCommand.class,
      UpCommand.class,
      RunCommand.class,
      StatusCommand.class,
      DrainCommand.class,
      RestartCommand.class,
      ReloadCommand.class,
      PlayerCommand.class,
      AnnounceCommand.class,
      MaintenanceCommand.class,
      GameCommandCommand.class,
      JobCommand.class,
      OrdersCommand.class,
      NewCommand.class,
      SdkCommand.class,
      PackageCommand.class,
      GenerateCommand.class,
      WarmUpCommand.class,
      BotsCommand.class,
      BenchCommand.class,
      SoakCommand.class,
      ConfigCommand.class,
      DbCommand.class,
      NavCommand.class,
      TableCommand.class,
      PakCommand.class,
      PatchCommand.class
    })
public final class Shardway {
  private Shardway() {}

  public static void main(String[] args) {
    CompilerPriority.lowerSoon();
    HostNames.rememberBriefly();
    int exitCode = 1;
    try {
      exitCode = commandLineFor(args).execute(args);
    } catch (Error e) {
      System.err.println("shardway: " + e);
    } finally {
      // Otherwise a server's threads would keep a half-started process alive.
      System.exit(exitCode);
    }
  }

  static CommandLine commandLine() {
    return configure(new CommandLine(new Shardway()));
  }

  /** Reflecting on every command is slow, and each process of a cluster would pay for it. */
  private static CommandLine commandLineFor(String[] args) {
    for (Class<?> command : Shardway.class.getAnnotation(Command.class).subcommands()) {
      if (args.length > 0 && command.getAnnotation(Command.class).name().equals(args[0])) {
        return configure(new CommandLine(new Bare()).addSubcommand(command));
      }
    }
    return commandLine();
  }

  /** A command that throws prints the exception's message alone, and exits with 1. */
  private static CommandLine configure(CommandLine commandLine) {
    return commandLine
        .setExpandAtFiles(false)
        .setUsageHelpWidth(100)
        .setParameterExceptionHandler(
            DbCommand.hidingPasswords(commandLine.getParameterExceptionHandler()))
        .setExecutionExceptionHandler(
            (error, command, _) -> {
              command.getErr().println("shardway: " + messageOf(error));
              return 1;
            });
  }

  static String messageOf(Throwable error) {
    boolean wrapper = error instanceof CompletionException || error instanceof ExecutionException;
    return wrapper && error.getCause() != null
        ? messageOf(error.getCause())
        : Objects.requireNonNullElse(error.getMessage(), error.toString());
  }

  /** Standard output, flushed at each line. */
  static PrintWriter console() {
    return new PrintWriter(System.out, true, System.out.charset());
  }

  @Command(
      name = "shardway",
      mixinStandardHelpOptions = true,
      versionProvider = VersionLine.class,
      scope = ScopeType.INHERIT)
  static final class Bare {}

  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"shardway " + Build.CURRENT.version()};
    }
  }
}
