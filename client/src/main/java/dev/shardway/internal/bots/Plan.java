package dev.shardway.internal.bots;

import java.time.Duration;
import java.util.List;

/**
 * What a swarm's bots do.
 *
 * @param accountPrefix bot n logs in as this, followed by n
 * @param clicksPerSecond of each bot; 0 to stand still
 * @param area the side in metres of the square that a bot clicks in, about where it arrived
 * @param maps none to stay where the account is, one to go there, several to roam among them
 * @param stay how long a roaming bot stays on a map, on average
 */
public record Plan(
    int count,
    String accountPrefix,
    String password,
    double clicksPerSecond,
    double area,
    List<Integer> maps,
    Duration stay,
    long seed) {
  public static final int MAX_COUNT = 100_000;
  public static final int MAX_CLICKS_PER_SECOND = 1000;

  public Plan {
    require(count >= 1 && count <= MAX_COUNT, "the count must be from 1 to " + MAX_COUNT, count);
    require(
        clicksPerSecond == 0
            || (clicksPerSecond >= 0.001 && clicksPerSecond <= MAX_CLICKS_PER_SECOND),
        "clicks a second must be 0, or from 0.001 to " + MAX_CLICKS_PER_SECOND,
        clicksPerSecond);
    require(area >= 1 && area <= 100_000, "the area must be from 1 to 100000 metres", area);
    require(maps.stream().allMatch(index -> index >= 0), "maps count from 0", maps);
    require(
        stay.isPositive() && stay.toDays() == 0,
        "a stay must be above 0 and under a day",
        stay.toSeconds() + " s");
    maps = maps.stream().distinct().toList();
  }

  private static void require(boolean holds, String rule, Object value) {
    if (!holds) {
      throw new IllegalArgumentException(rule + ", not " + value);
    }
  }
}
