package dev.shardway.internal.launcher;

import dev.shardway.internal.bench.Plain;
import dev.shardway.internal.bench.RegionCost;
import dev.shardway.internal.bench.RegionPause;
import dev.shardway.internal.bench.RegionScale;
import dev.shardway.internal.starter.ProcessCluster;
import dev.shardway.internal.swarm.Plan;
import dev.shardway.internal.swarm.Progress;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
    name = "regions",
    description = "What regions cost and buy, on a cluster of its own.",
    subcommands = {
      BenchRegionsCommand.Cost.class,
      BenchRegionsCommand.Pause.class,
      BenchRegionsCommand.Scale.class
    })
final class BenchRegionsCommand {
  @Command(
      name = "cost",
      description = "The servers' CPU for walkers in one scene, and in regions.",
      showDefaultValues = true)
  static final class Cost extends Mode {
    Cost() {
      super(10_000, new Plain(2000, 480));
    }

    @Override
    Map<String, Object> measure(
        ProcessCluster cluster, Plain plain, Plan plan, Duration duration, Progress progress)
        throws InterruptedException {
      return new RegionCost(plain, plan, warmUp, duration, progress).measure(cluster);
    }
  }

  @Command(
      name = "pause",
      description = "The pause at a crossing, as a client meets it.",
      showDefaultValues = true)
  static final class Pause extends Mode {
    Pause() {
      super(2000, new Plain(960, 160));
    }

    @Override
    Map<String, Object> measure(
        ProcessCluster cluster, Plain plain, Plan plan, Duration duration, Progress progress)
        throws InterruptedException {
      return new RegionPause(plain).measure(cluster, plan, warmUp, duration, progress);
    }
  }

  @Command(
      name = "scale",
      description =
          "The most players on one Map and on two, with logic so heavy that --count fill a loop.",
      showDefaultValues = true)
  static final class Scale extends Mode {
    Scale() {
      super(100, new Plain(960, 240));
    }

    @Override
    Map<String, Object> measure(
        ProcessCluster cluster, Plain plain, Plan plan, Duration duration, Progress progress)
        throws InterruptedException {
      return new RegionScale(plain, plan, warmUp, duration, progress).measure(cluster);
    }
  }

  /** Under such loads the JVMs compile for long, and a short span shows the machine's drift. */
  static final class Spans implements IDefaultValueProvider {
    private static final Map<String, String> DEFAULTS =
        Map.of(
            "cost --warm-up", "90s",
            "cost --duration", "60s",
            "pause --warm-up", "30s",
            "pause --duration", "20s",
            "scale --warm-up", "5s",
            "scale --duration", "15s");

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
      return argument instanceof OptionSpec option
          ? DEFAULTS.get(option.command().name() + " " + option.longestName())
          : null;
    }
  }

  @Command(defaultValueProvider = Spans.class)
  abstract static class Mode extends OwnClusterBench {
    @Option(names = "--side", paramLabel = "METRES", description = "The side of the map.")
    private int side;

    @Option(names = "--region", paramLabel = "METRES", description = "The side of a region.")
    private int region;

    @Option(
        names = "--duration",
        paramLabel = "TIME",
        converter = TimeText.class,
        description = "How long each measurement takes.")
    private Duration duration = Duration.ZERO;

    Mode(int count, Plain plain) {
      super(count);
      side = plain.side();
      region = plain.region();
    }

    abstract Map<String, Object> measure(
        ProcessCluster cluster, Plain plain, Plan plan, Duration duration, Progress progress)
        throws InterruptedException;

    @Override
    final Map<String, Object> run(ProcessCluster cluster, Plan plan, Progress progress)
        throws InterruptedException {
      if (sample) {
        throw new IllegalArgumentException(
            "--sample does not fit: this benchmark has a game of its own");
      }
      Plan.require(
          duration.toSeconds() >= 1, "the duration must be 1s or more", duration.toMillis() + "ms");
      return measure(cluster, new Plain(side, region), plan, duration, progress);
    }
  }
}
