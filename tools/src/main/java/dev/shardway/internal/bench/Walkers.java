package dev.shardway.internal.bench;

import dev.shardway.client.Position;
import dev.shardway.internal.swarm.Bot;
import dev.shardway.internal.swarm.Count;
import dev.shardway.internal.swarm.Meter;
import dev.shardway.internal.swarm.Plan;
import dev.shardway.internal.swarm.Sample;
import dev.shardway.internal.swarm.Visit;
import dev.shardway.proto.SceneInfo;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Bots that click at a fixed rate, and time each other's clicks as they see them. */
public final class Walkers extends Load {
  /**
   * How bots spread over a map.
   *
   * @param others how many each should have in view
   * @param view the side in metres of the square that a player sees
   * @param side that of the square about the origin that bots may use
   */
  public record Spread(int map, int others, double view, double side) {
    public Spread {
      Plan.require(map >= 0, "maps count from 0", map);
      Plan.require(others >= 1, "a bot must have at least 1 other in view", others);
      Plan.require(view >= 1 && view <= 100_000, "a view must be 1 to 100000 metres", view);
      Plan.require(side >= 1 && side <= 100_000, "the side must be 1 to 100000 metres", side);
    }
  }

  final long period;
  final double area;
  final @Nullable Spread spread;
  final Meter near = new Meter();
  final AtomicInteger settled = new AtomicInteger();
  final CountDownLatch homesGiven = new CountDownLatch(1);
  final Map<Integer, Position> homes = new ConcurrentHashMap<>();

  private final Map<SceneInfo, Roster> rosters = new ConcurrentHashMap<>();
  private final Map<Integer, Walker> walkers = new ConcurrentHashMap<>();

  /**
   * Describes the bots.
   *
   * @param area the side in metres of the square that a bot clicks in, about its home
   * @param spread null to stay where the bots enter
   */
  public Walkers(double clicksPerSecond, double area, @Nullable Spread spread) {
    Plan.requireRate("clicks a second", clicksPerSecond);
    Plan.requireArea(area);
    period = (long) (1e9 / clicksPerSecond);
    this.area = area;
    this.spread = spread;
  }

  Roster rosterOf(SceneInfo scene) {
    return rosters.computeIfAbsent(scene, _ -> new Roster());
  }

  @Override
  Visit visit(Bot bot) {
    Walker walker = new Walker(bot, this);
    walkers.put(bot.number, walker);
    return walker;
  }

  @Override
  void settle(Trial trial) throws InterruptedException {
    if (spread != null) {
      for (List<Integer> line : byScene()) {
        giveHomes(line, spread, trial);
      }
    }
    homesGiven.countDown();
    // A few whose homes lie in a pond take minutes. They start to click when they are ready.
    int stragglers = trial.plan.count() / 100;
    trial.awaitAll("finding homes", () -> settled.get() + stragglers);
  }

  @Override
  long unanswered() {
    return walkers.values().stream().mapToLong(Walker::owed).sum();
  }

  @Override
  void report(Sample total, Map<String, Object> figures) {
    long seen = total.latency().getTotalCount();
    long missed = total.count(Count.MISSED) + unanswered();
    long inView = walkers.values().stream().mapToLong(Walker::othersInView).sum();
    Sample within15m = near.take();
    if (within15m.latency().getTotalCount() > 0) {
      figures.put("near_operations", within15m.latency().getTotalCount());
      figures.put("near_p50_ms", within15m.millisAt(50));
      figures.put("near_p99_ms", within15m.millisAt(99));
    }
    figures.put("clicks", total.count(Count.CLICKS));
    figures.put("missed", missed);
    Trial.putRatio(figures, "delivered", (double) seen, seen + missed);
    Trial.putRatio(figures, "in_view", (double) inView, walkers.size());
    figures.put("scenes", byScene().size());
  }

  private Collection<List<Integer>> byScene() {
    return walkers.keySet().stream()
        .sorted()
        .collect(Collectors.groupingBy(number -> walker(number).scene()))
        .values();
  }

  private void giveHomes(List<Integer> line, Spread spread, Trial trial) {
    double side = Homes.side(line.size(), spread.others(), spread.view());
    if (line.size() > spread.others() + 1 && side > 1.05 * spread.side()) {
      trial.warn("a line of " + line.size() + " bots is too full for so few in view");
    }
    Position[] places =
        Homes.spread(
            line.stream().map(number -> walker(number).destination()).toList(),
            Math.min(side, spread.side()),
            new SplittableRandom(trial.plan.seed()));
    for (int i = 0; i < places.length; i++) {
      homes.put(line.get(i), places[i]);
    }
  }

  private Walker walker(int number) {
    return Objects.requireNonNull(walkers.get(number));
  }
}
