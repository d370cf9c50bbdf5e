package dev.shardway.internal.launcher;

import dev.shardway.client.Client;
import dev.shardway.internal.bots.Plan;
import dev.shardway.internal.bots.Sample;
import dev.shardway.internal.bots.Swarm;
import dev.shardway.internal.config.Logging;
import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "bots",
    description = "Logs bots in and walks them about, with a live line of what they see.",
    showDefaultValues = true,
    sortOptions = false)
final class BotsCommand implements Callable<Integer> {
  private static final Duration LINE_EVERY = Duration.ofSeconds(1);
  private static final int BOTS_PER_THREAD = 500;

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(names = "--realm", paramLabel = "HOST:PORT", description = "The Realm to log in at.")
  private String realm = "127.0.0.1:10002";

  @Option(
      names = {"-n", "--count"},
      paramLabel = "N",
      description = "How many bots.")
  private int count = 20;

  @Option(names = "--clicks", paramLabel = "RATE", description = "Clicks a second, for each bot.")
  private double clicks = 1;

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
      names = "--stay",
      paramLabel = "TIME",
      converter = TimeText.class,
      defaultValue = "10s",
      description = "How long a roaming bot stays on a map, on average.")
  private Duration stay = Duration.ZERO;

  @Option(
      names = "--area",
      paramLabel = "METRES",
      description = "The side of the square that a bot clicks in, about where it arrived.")
  private double area = 20;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed makes the same choices.")
  private long seed = 1;

  @Option(names = "--prefix", paramLabel = "TEXT", description = "Accounts are TEXT1, TEXT2, ...")
  private String prefix = "bot";

  @Option(names = "--password", paramLabel = "TEXT", description = "The password of every account.")
  private String password = "111111";

  @Override
  public Integer call() throws InterruptedException {
    Logging.quiet();
    Plan plan = new Plan(count, prefix, password, clicks, area, maps, stay, seed);
    int threads =
        Math.min(Math.ceilDiv(count, BOTS_PER_THREAD), Runtime.getRuntime().availableProcessors());
    Client client = Client.builder(realm).level(0).threads(threads).build();
    LiveLine line = new LiveLine(spec.commandLine().getOut(), spec.commandLine().getErr());
    try (Swarm swarm = Swarm.start(client, plan, line::warn)) {
      Sample total = watch(swarm, line);
      line.clear();
      if (swarm.failure().isPresent()) {
        throw new IllegalStateException("no bot could play: " + swarm.failure().get());
      }
      line.out.println("In all: " + total.describe());
      return 0;
    }
  }

  private Sample watch(Swarm swarm, LiveLine line) throws InterruptedException {
    Sample total = Sample.empty();
    while (duration == null || total.span().compareTo(duration) < 0) {
      Duration next = LINE_EVERY.multipliedBy(total.span().dividedBy(LINE_EVERY) + 1);
      if (duration != null && duration.compareTo(next) < 0) {
        next = duration;
      }
      boolean running = swarm.runFor(next.minus(total.span()));
      Sample latest = swarm.sample();
      total = total.plus(latest);
      if (!running) {
        break;
      }
      line.show(total.span().toSeconds() + " s: " + latest.describe());
    }
    return total;
  }

  /** One line that rewrites itself on a terminal, and one after another in a file or pipe. */
  private record LiveLine(PrintWriter out, PrintWriter err) {
    private static final boolean TERMINAL =
        Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();

    synchronized void show(String text) {
      clear();
      out.print(TERMINAL ? text : text + System.lineSeparator());
      out.flush();
    }

    synchronized void warn(String text) {
      clear();
      err.println("warning: " + text);
    }

    synchronized void clear() {
      out.print(TERMINAL ? "\r\033[K" : "");
      out.flush();
    }
  }

  static final class TimeText implements ITypeConverter<Duration> {
    private static final Pattern FORM = Pattern.compile("([0-9]{1,6}(?:\\.[0-9]+)?) ?(ms|s|m|h|)");

    @Override
    public Duration convert(String text) {
      Matcher parts = FORM.matcher(text.strip());
      long millis =
          parts.matches() ? millis(Double.parseDouble(parts.group(1)), parts.group(2)) : 0;
      if (millis == 0) {
        throw new TypeConversionException(
            "'" + text + "' is not a time above 0, such as 30s or 5m");
      }
      return Duration.ofMillis(millis);
    }

    private static long millis(double number, String unit) {
      int each =
          switch (unit) {
            case "ms" -> 1;
            case "m" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1000;
          };
      return Math.round(number * each);
    }
  }
}
