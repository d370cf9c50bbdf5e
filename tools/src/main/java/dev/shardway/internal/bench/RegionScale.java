package dev.shardway.internal.bench;

import dev.shardway.client.Session;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.soak.Inspector;
import dev.shardway.internal.starter.ProcessCluster;
import dev.shardway.internal.swarm.Plan;
import dev.shardway.internal.swarm.Progress;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.sample.proto.M2C_Loot;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;

/**
 * The most players that keep their ticks under heavy game logic: in one scene, which has one loop
 * of one Map, and in regions on two Maps.
 *
 * @param plan its count is that of the players whose logic alone fills a loop
 */
public record RegionScale(
    Plain plain, Plan plan, Duration warmUp, Duration duration, Progress progress) {
  private static final int REPORT = MessageType.of(M2C_Loot.class).opcode();
  private static final Duration TICK = Duration.ofMillis(50);

  /** The share of their ticks that players must get. */
  private static final double HELD = 0.98;

  /** The search ends within this share of a loop. */
  private static final double PRECISION = 0.04;

  /** A Map that is too busy moves a region every 6 s. */
  private static final Duration BALANCING_ROUND = Duration.ofSeconds(7);

  private static final int MOST_BALANCING_ROUNDS = 8;

  private static final List<Plain.Ground> GROUNDS = List.of(Plain.Ground.values());

  /** Adds up what {@link PlainGame} tells of its ticks. */
  private record Ticks(LongAdder ofPlayers) implements Hikers.Observer {
    @Override
    public void pushed(Frame frame, Session session) throws IOException {
      if (frame.opcode() == REPORT) {
        ofPlayers.add(M2C_Loot.parser().parseFrom(frame.body(), 0, frame.length()).getGold());
      }
    }
  }

  /** The cluster has not been started. */
  public Map<String, Object> measure(ProcessCluster cluster) throws InterruptedException {
    Plan all = new Plan(2 * plan.count(), plan.accountPrefix(), plan.password(), plan.seed());
    Duration burn = TICK.dividedBy(plan.count());
    progress.show("starting a cluster");
    plain.start(cluster, GROUNDS, burn);
    Ticks ticks = new Ticks(new LongAdder());
    try (Inspector inspector = new Inspector(cluster.readConfig());
        Hikers hikers = new Hikers(cluster, plain, GROUNDS, all, () -> ticks, progress)) {
      hikers.trial.logIn();
      Map<String, Object> one = new LinkedHashMap<>();
      Map<String, Object> two = new LinkedHashMap<>();
      int onOne = search(Plain.Ground.WHOLE, plan.count(), hikers, ticks, inspector, one);
      hikers.moveTo(_ -> 0);
      hikers.trial.runWhile(
          "closing the scene", () -> !Plain.scenesOf(Plain.Ground.WHOLE, inspector).isEmpty());
      int onTwo = search(Plain.Ground.CUT, all.count(), hikers, ticks, inspector, two);
      Map<String, Object> figures = new LinkedHashMap<>();
      figures.put("burn_us", burn.toNanos() / 1e3);
      figures.put("one_map", one);
      figures.put("two_maps", two);
      Trial.putRatio(figures, "players_ratio", onTwo, onOne);
      return figures;
    }
  }

  /** By halving, below a number whose logic alone would take all the time. */
  private int search(
      Plain.Ground ground,
      int tooMany,
      Hikers hikers,
      Ticks ticks,
      Inspector inspector,
      Map<String, Object> figures)
      throws InterruptedException {
    Map<Integer, Double> shares = new LinkedHashMap<>();
    int held = 0;
    while (tooMany - held > Math.max(1, PRECISION * plan.count())) {
      int players = (held + tooMany) / 2;
      hikers.moveTo(bot -> bot <= players ? GROUNDS.indexOf(ground) : 0);
      hikers.trial.runFor("settling with " + players, warmUp);
      if (ground == Plain.Ground.CUT) {
        awaitBalance(hikers, inspector);
      }
      double share = shareOfTicks(players, hikers, ticks);
      shares.put(players, Math.round(share * 1e3) / 1e3);
      if (share < HELD) {
        tooMany = players;
      } else {
        held = players;
        if (ground == Plain.Ground.CUT) {
          Plain.describe(Plain.scenesOf(ground, inspector), figures);
        }
      }
    }
    if (held == 0) {
      throw new IllegalStateException("no number of players got their ticks: " + shares);
    }
    figures.put("players", held);
    figures.put("share_of_ticks", shares);
    return held;
  }

  /** Until the Maps have stopped moving regions to each other. */
  private static void awaitBalance(Hikers hikers, Inspector inspector) throws InterruptedException {
    Set<Long> regions = regionsOf(inspector);
    for (int round = 0; round < MOST_BALANCING_ROUNDS; round++) {
      hikers.trial.runFor("balancing", BALANCING_ROUND);
      Set<Long> former = regions;
      regions = regionsOf(inspector);
      if (regions.equals(former)) {
        return;
      }
    }
  }

  private static Set<Long> regionsOf(Inspector inspector) {
    return Plain.scenesOf(Plain.Ground.CUT, inspector).stream()
        .map(SceneSummary::getId)
        .collect(Collectors.toSet());
  }

  private double shareOfTicks(int players, Hikers hikers, Ticks ticks) throws InterruptedException {
    ticks.ofPlayers.reset();
    long start = System.nanoTime();
    hikers.trial.runFor("measuring " + players, duration);
    double due = (double) players * (System.nanoTime() - start) / TICK.toNanos();
    double share = ticks.ofPlayers.sum() / due;
    hikers.checkUnbroken();
    return share;
  }
}
