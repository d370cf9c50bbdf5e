package dev.shardway.internal.launcher;

import dev.shardway.client.Client;
import dev.shardway.internal.bots.Echoes;
import dev.shardway.internal.bots.Tour;
import dev.shardway.internal.config.Logging;
import dev.shardway.internal.swarm.Plan;
import dev.shardway.internal.swarm.Sample;
import dev.shardway.internal.swarm.Swarm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "bots",
    description = "Logs bots in and lets them play, with a live line of what they see.",
    showDefaultValues = true,
    sortOptions = false)
final class BotsCommand implements Callable<Integer> {
  private static final Duration LINE_EVERY = Duration.ofSeconds(1);
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration LAST_ECHO = Duration.ofSeconds(10);

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = {"-n", "--count"},
      paramLabel = "N",
      description = "How many bots.")
  private int count = 20;

  @Option(names = "--level", paramLabel = "N", description = "The protocol level: 0, 1 or 2.")
  private int level = 1;

  @Option(names = "--clicks", paramLabel = "RATE", description = "Clicks a second, for each bot.")
  private double clicks = 1;

  @Option(
      names = "--echoes",
      paramLabel = "RATE",
      description =
          "Numbered messages a second that each bot's unit pushes back. Exits with 1 if one is"
              + " lost, repeated or reordered.")
  private double echoRate;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = TimeText.class,
      showDefaultValue = Visibility.NEVER,
      description = "How long to run, as in 30s, 5m or 1h. Without it, until Ctrl-C.")
  private @Nullable Duration duration;

  @Option(
      names = "--map",
      paramLabel = "INDEX",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "The map to go to, from 0. With several, as in 0,1,2, bots roam among them.")
  private List<Integer> maps = new ArrayList<>();

  @Option(
      names = "--errands",
      paramLabel = "NAME",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description =
          "What bots do besides clicking: none, or some of steer, inspect, lines, teleport, reenter"
              + " and roam. By default all that fit the level and the maps.")
  private @Nullable List<String> errands;

  @Option(
      names = "--stay",
      paramLabel = "TIME",
      converter = TimeText.class,
      defaultValue = "10s",
      description = "How long a bot clicks about between errands, on average.")
  private Duration stay = Duration.ZERO;

  @Option(
      names = "--area",
      paramLabel = "METRES",
      description = "The side of the square that a bot clicks in, about where it arrived.")
  private double area = 20;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Accounts are TEXT1, TEXT2, ...")
  private String prefix = "bot";

  @Mixin private SwarmOptions options = new SwarmOptions();

  @Override
  public Integer call() throws InterruptedException {
    Logging.quiet();
    Plan plan = options.plan(count, prefix);
    Tour tour = new Tour(level, clicks, area, maps, chosenErrands(), stay);
    Echoes echoes = new Echoes(echoRate);
    Plan.require(level > 0 || !echoes.isOn(), "echoes need level 1", level);
    Client client = options.client(count).level(level).build();
    LiveLine line =
        new LiveLine(
            spec.commandLine().getOut(), spec.commandLine().getErr(), StopSignals.listen());
    try (Swarm swarm = Swarm.start(client, plan, bot -> tour.visit(bot, echoes), line::warn)) {
      Sample total = watch(swarm, echoes, line);
      line.clear();
      if (swarm.failure().isPresent()) {
        throw new IllegalStateException("no bot could play: " + swarm.failure().get());
      }
      line.out().println("In all: " + describe(total, echoes));
      return echoes.isFlawless() ? 0 : 1;
    }
  }

  private List<Tour.Errand> chosenErrands() {
    return errands == null
        ? Tour.usualErrands(level, maps)
        : errands.stream().filter(name -> !name.equals("none")).map(BotsCommand::errand).toList();
  }

  private static Tour.Errand errand(String name) {
    return Stream.of(Tour.Errand.values())
        .filter(errand -> errand.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () -> new IllegalArgumentException("'" + name + "' is not an errand; see --help"));
  }

  private Sample watch(Swarm swarm, Echoes echoes, LiveLine line) throws InterruptedException {
    long start = System.nanoTime();
    Sample total = Sample.empty();
    for (long lines = 1; swarm.runFor(POLL) && !line.isStopped(); ) {
      Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
      if (elapsed.dividedBy(LINE_EVERY) >= lines) {
        lines = elapsed.dividedBy(LINE_EVERY) + 1;
        Sample latest = swarm.sample();
        total = total.plus(latest);
        line.show(elapsed.toSeconds() + " s: " + describe(latest, echoes));
      }
      if (duration != null && elapsed.compareTo(duration) >= 0) {
        break;
      }
    }
    echoes.finish(LAST_ECHO);
    return total.plus(swarm.sample());
  }

  private static String describe(Sample sample, Echoes echoes) {
    return sample.describe() + (echoes.isOn() ? ", " + echoes.describe() : "");
  }
}
