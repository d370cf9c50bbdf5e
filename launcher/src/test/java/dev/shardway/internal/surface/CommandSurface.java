package dev.shardway.internal.surface;

import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Commands, with the names, kinds of value and defaults of their arguments. */
final class CommandSurface {
  private final Surface surface = new Surface();

  private CommandSurface() {}

  static Surface of(CommandSpec root) {
    CommandSurface described = new CommandSurface();
    described.addCommand(root.name(), root);
    return described.surface;
  }

  private void addCommand(String subject, CommandSpec command) {
    surface.add(subject);
    for (OptionSpec option : command.options()) {
      for (String name : option.names()) {
        addArgument(subject, name, option);
      }
    }
    for (PositionalParamSpec parameter : command.positionalParameters()) {
      addArgument(subject, "parameter " + parameter.index().min(), parameter);
    }
    command
        .subcommands()
        .forEach((name, below) -> addCommand(subject + " " + name, below.getCommandSpec()));
  }

  private void addArgument(String subject, String name, ArgSpec argument) {
    if (argument.required() && argument.group() == null) {
      surface.demand(subject, name);
    }
    // A line for each count, so that an argument may come to take more or fewer.
    Class<?> type = argument.auxiliaryTypes()[0];
    IntStream.rangeClosed(argument.arity().min(), Math.min(argument.arity().max(), 2))
        .forEach(count -> surface.offer(subject, name + " takes " + count + kindOf(type, count)));
    if (argument.isMultiValue()) {
      surface.offer(subject, name + " may repeat");
    }
    if (argument.completionCandidates() != null) {
      argument
          .completionCandidates()
          .forEach(one -> surface.offer(subject, name + " takes " + one));
    }
    Object fallback =
        argument.defaultValue() != null ? argument.defaultValue() : argument.initialValue();
    if (argument.command().defaultValueProvider() != null && isShown(fallback)) {
      fallback = argument.defaultValueString();
    }
    if (!argument.required() && isShown(fallback)) {
      surface.offer(subject, name + " defaults to " + fallback);
    }
  }

  /** Our own types may be renamed. */
  private static String kindOf(Class<?> type, int count) {
    boolean isOurs = type.getName().startsWith("dev.shardway.");
    String name = type.getSimpleName().replace("Integer", "int").replace("Long", "long");
    return count == 0 || isOurs ? "" : " " + name;
  }

  private static boolean isShown(Object value) {
    return value instanceof Number
        || value instanceof Duration
        || value instanceof Path
        || value instanceof Enum
        || Boolean.TRUE.equals(value)
        || (value instanceof String text && !text.isEmpty());
  }
}
