package dev.shardway.internal.map.region;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * Decides when a loop gives one of its regions to another Map. A load is the share of a loop's
 * time. A move always narrows the gap, so the other Map has no cause to send the region back.
 */
public final class Imbalance {
  /** A loop with less keeps its regions. */
  public static final float LEAST_GAP = 0.2f;

  /**
   * A loop with this load is about to miss ticks, so it acts on any gap that a region can narrow.
   */
  private static final float STRAINED = 0.75f;

  private static final float LEAST_GAP_IF_STRAINED = 0.1f;
  private static final float LEAST_RATIO = 1.5f;
  private static final int SAMPLES = 3;

  // The share of the gap that a region's load must have, to be worth a pause and not to overshoot.
  private static final float LEAST_SHARE = 0.1f;
  private static final float GREATEST_SHARE = 0.75f;

  /** A smaller load is within the noise of its measurement. */
  private static final float LEAST_LOAD = 0.03f;

  private int samples;

  /** Takes one sample, and gives the region that is to move to the idlest loop, if any. */
  public <R> Optional<R> choose(
      float own, float idlest, List<R> regions, ToDoubleFunction<R> load) {
    float gap = own - idlest;
    boolean isUneven =
        own >= STRAINED
            ? gap >= LEAST_GAP_IF_STRAINED
            : gap >= LEAST_GAP && own >= LEAST_RATIO * idlest;
    samples = isUneven ? samples + 1 : 0;
    if (samples < SAMPLES) {
      return Optional.empty();
    }
    samples = 0;
    return regions.stream()
        .filter(each -> load.applyAsDouble(each) >= Math.max(LEAST_LOAD, LEAST_SHARE * gap))
        .filter(each -> load.applyAsDouble(each) <= GREATEST_SHARE * gap)
        .min(Comparator.comparingDouble(each -> Math.abs(load.applyAsDouble(each) - gap / 2)));
  }
}
