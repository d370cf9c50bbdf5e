package dev.shardway.internal.launcher;

import dev.shardway.game.Point;
import dev.shardway.internal.nav.NavMesh;
import dev.shardway.internal.nav.Route;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(name = "nav", description = "Works with navigation meshes.")
final class NavCommand {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Command(name = "path", description = "Prints the route between two points as JSON.")
  void path(
      @Parameters(
              paramLabel = "FILE",
              description =
                  "An .obj level, a Detour mesh set, an A* Pathfinding graph, or builtin:town,"
                      + " builtin:dungeon or builtin:field.")
          String source,
      @Option(
              names = "--from",
              required = true,
              paramLabel = "X,Y,Z",
              converter = PointText.class,
              description = "The start, in metres with Y up.")
          Point from,
      @Option(
              names = "--to",
              required = true,
              paramLabel = "X,Y,Z",
              converter = PointText.class,
              description = "The destination.")
          Point to,
      @Option(
              names = "--cache",
              paramLabel = "DIR",
              description = "Keeps the baked level here for the next run.")
          @Nullable Path cache) {
    Route route = NavMesh.load(source, cache).newPathfinder().find(from, to);
    String status = route.status().name().toLowerCase(Locale.ROOT);
    String points =
        route.points().stream()
            .map(point -> "[%s, %s, %s]".formatted(point.x(), point.y(), point.z()))
            .collect(Collectors.joining(", "));
    spec.commandLine()
        .getOut()
        .println("{\"status\": \"%s\", \"points\": [%s]}".formatted(status, points));
  }

  static final class PointText implements ITypeConverter<Point> {
    @Override
    public Point convert(String text) {
      String[] parts = text.split(",", -1);
      if (parts.length != 3) {
        throw new TypeConversionException("'" + text + "' is not three numbers, as in -10,0,2.5");
      }
      return new Point(number(parts[0]), number(parts[1]), number(parts[2]));
    }

    private static float number(String text) {
      try {
        // C and Python spell these otherwise than Java.
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
          case "nan", "-nan" -> Float.NaN;
          case "inf" -> Float.POSITIVE_INFINITY;
          case "-inf" -> Float.NEGATIVE_INFINITY;
          default -> Float.parseFloat(text);
        };
      } catch (NumberFormatException _) {
        throw new TypeConversionException("'" + text + "' is not a number");
      }
    }
  }
}
