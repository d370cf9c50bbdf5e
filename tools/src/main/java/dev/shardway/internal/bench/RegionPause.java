package dev.shardway.internal.bench;

import dev.shardway.client.Session;
import dev.shardway.internal.net.Frame;
import dev.shardway.internal.soak.Inspector;
import dev.shardway.internal.starter.ProcessCluster;
import dev.shardway.internal.swarm.Plan;
import dev.shardway.internal.swarm.Progress;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.internal.wire.Moves;
import dev.shardway.proto.C2M_Echo;
import dev.shardway.proto.M2C_Echo;
import dev.shardway.proto.M2C_EnterScene;
import dev.shardway.proto.M2C_Moves;
import dev.shardway.proto.M2C_ViewComplete;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** The pause at a crossing as clients meet it, by a {@link CrossingTimer} for each. */
public final class RegionPause {
  private static final int VIEW_COMPLETE = MessageType.of(M2C_ViewComplete.class).opcode();
  private static final int ECHO = MessageType.of(M2C_Echo.class).opcode();
  private static final int MOVES = MessageType.of(M2C_Moves.class).opcode();

  // Between so many metres past a border, a bot sends an echo at each step. It crosses by 6.
  private static final double ECHOES_FROM = 2.5;
  private static final double ECHOES_UNTIL = 12;

  /** How far off a bot's reckoning may be, in metres. */
  private static final double DOUBT = 1;

  private static final Duration AFTERMATH = Duration.ofSeconds(2);

  private final Plain plain;
  private final Window window = new Window();
  private final Recorder pauses = new Recorder(3);
  private final Recorder roundTrips = new Recorder(3);
  private final LongAdder crossings = new LongAdder();
  private final LongAdder unprobed = new LongAdder();
  private final LongAdder freshViews = new LongAdder();

  private volatile boolean areAllIn;

  public RegionPause(Plain plain) {
    this.plain = plain;
  }

  /** The cluster has not been started. */
  public Map<String, Object> measure(
      ProcessCluster cluster, Plan plan, Duration warmUp, Duration duration, Progress progress)
      throws InterruptedException {
    progress.show("starting a cluster");
    List<Plain.Ground> grounds = List.of(Plain.Ground.CUT);
    plain.start(cluster, grounds, Duration.ZERO);
    try (Inspector inspector = new Inspector(cluster.readConfig());
        Hikers hikers = new Hikers(cluster, plain, grounds, plan, Probe::new, progress)) {
      hikers.trial.logIn();
      areAllIn = true;
      hikers.trial.runFor("warming up", warmUp);
      window.open(System.nanoTime());
      hikers.trial.runFor("measuring", duration);
      window.close(System.nanoTime());
      hikers.trial.runFor("ending", AFTERMATH);
      hikers.checkUnbroken();

      Map<String, Object> figures = new LinkedHashMap<>();
      figures.put("clients", plan.count());
      Plain.describe(Plain.scenesOf(Plain.Ground.CUT, inspector), figures);
      Histogram ended = pauses.getIntervalHistogram();
      figures.put("crossings", crossings.sum());
      Trial.putRatio(figures, "crossings_per_s", crossings.sum() * 1e9, window.nanos());
      figures.put("unfinished", Math.max(0, crossings.sum() - ended.getTotalCount()));
      figures.put("unprobed", unprobed.sum());
      figures.put("fresh_views", freshViews.sum());
      figures.put("pause", percentilesOf(ended));
      figures.put("echo", percentilesOf(roundTrips.getIntervalHistogram()));
      return figures;
    }
  }

  private static Map<String, Object> percentilesOf(Histogram micros) {
    Map<String, Object> figures = new LinkedHashMap<>();
    if (micros.getTotalCount() > 0) {
      for (int percentile : new int[] {50, 90, 99}) {
        figures.put("p" + percentile + "_ms", micros.getValueAtPercentile(percentile) / 1e3);
      }
      figures.put("max_ms", micros.getMaxValue() / 1e3);
    }
    return figures;
  }

  private void paused(long greeted, long nanos) {
    if (window.holds(greeted)) {
      pauses.recordValue(nanos / 1000);
    }
  }

  /** Echoes from all bots all the time would be most of the load, so it sends them near borders. */
  private final class Probe implements Hikers.Observer {
    private final CrossingTimer timer = new CrossingTimer(RegionPause.this::paused);
    private final OwnWalk walk = new OwnWalk();
    private volatile boolean hasNewRegion = true;
    private volatile boolean isEchoing;

    // A point of the region that owns the unit, for the driving thread.
    private double homeX;
    private double homeZ;

    @Override
    public void step(long now, Session session) {
      OwnWalk.Leg leg = walk.leg;
      if (leg == null || !areAllIn) {
        return;
      }
      double x = leg.xAt(now);
      double z = leg.zAt(now);
      boolean isNew = hasNewRegion;
      if (isNew) {
        hasNewRegion = false;
      }
      homeX = isNew || metresPast(homeX, x) > ECHOES_UNTIL ? x : homeX;
      homeZ = isNew || metresPast(homeZ, z) > ECHOES_UNTIL ? z : homeZ;
      isEchoing = Math.max(metresPast(homeX, x), metresPast(homeZ, z)) > ECHOES_FROM;
      if (isEchoing) {
        echo(session);
      }
    }

    @Override
    public void pushed(Frame frame, Session session) throws IOException {
      long now = System.nanoTime();
      if (frame.opcode() == ECHO) {
        long sent = M2C_Echo.parser().parseFrom(frame.body(), 0, frame.length()).getValue();
        timer.answered(sent, now);
        if (window.holds(sent)) {
          roundTrips.recordValue((now - sent) / 1000);
        }
      } else if (frame.opcode() == MOVES) {
        timer.served(now);
        Moves.read(M2C_Moves.parser().parseFrom(frame.body(), 0, frame.length()).getMoves(), walk);
      } else if (frame.opcode() == VIEW_COMPLETE) {
        timer.viewCompleted(now);
      } else if (frame.opcode() == Hikers.ENTER_SCENE) {
        greeted(M2C_EnterScene.parser().parseFrom(frame.body(), 0, frame.length()), now);
        echo(session);
      }
    }

    private void greeted(M2C_EnterScene entry, long now) {
      if (window.holds(now)) {
        crossings.add(timer.isPaused() ? 0 : 1);
        unprobed.add(isEchoing ? 0 : 1);
        freshViews.add(entry.getContinues() ? 0 : 1);
      }
      timer.greeted(now);
      walk.entity = entry.getEntityId();
      hasNewRegion = true;
    }

    /** Along one axis. A home that is on a border may be in either region. */
    private double metresPast(double home, double at) {
      double size = plain.region();
      return Math.max(
          at - Math.ceil((home - DOUBT) / size) * size,
          Math.floor((home + DOUBT) / size) * size - at);
    }

    private static void echo(Session session) {
      session.send(C2M_Echo.newBuilder().setValue(System.nanoTime()).build());
    }
  }
}
