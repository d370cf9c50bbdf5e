package dev.shardway.internal.map.region;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ImbalanceTest {
  private static final List<Float> REGIONS = List.of(0.01f, 0.3f, 0.5f);

  @Test
  void onlyAGapThatLastsMovesARegion() {
    Imbalance imbalance = new Imbalance();
    List<Optional<Float>> choices =
        List.of(0.1f, 0.1f, 0.7f, 0.1f, 0.1f, 0.1f, 0.1f).stream()
            .map(idlest -> imbalance.choose(0.81f, idlest, REGIONS, load -> load))
            .toList();

    assertThat(choices.get(5)).contains(0.3f);
    assertThat(choices).filteredOn(Optional::isPresent).hasSize(1);
  }

  @Test
  void aLoopThatIsNearlyFullActsOnASmallerGap() {
    assertThat(choiceAfterThreeSamples(0.95f, 0.8f)).contains(0.08f);
    assertThat(choiceAfterThreeSamples(0.55f, 0.4f)).isEmpty();
    assertThat(choiceAfterThreeSamples(0.95f, 0.9f)).isEmpty();
  }

  private static Optional<Float> choiceAfterThreeSamples(float own, float idlest) {
    Imbalance imbalance = new Imbalance();
    Optional<Float> choice = Optional.empty();
    for (int sample = 0; sample < 3; sample++) {
      choice = imbalance.choose(own, idlest, List.of(0.02f, 0.08f, 0.2f), load -> load);
    }
    return choice;
  }

  @Test
  void twoLoopsComeToRestWhateverTheirRegions() {
    int moves = 0;
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      List<List<Float>> loops = List.of(new ArrayList<>(), new ArrayList<>());
      List<Imbalance> judges = List.of(new Imbalance(), new Imbalance());
      int count = 1 + random.nextInt(8);
      random.doubles(count, 0, 1.0 / count).forEach(load -> loops.getFirst().add((float) load));

      for (int sample = 0; sample < 100; sample++) {
        List<Float> own = loops.get(sample % 2);
        List<Float> other = loops.get(1 - sample % 2);
        Optional<Float> chosen =
            judges.get(sample % 2).choose(sum(own), sum(other), own, load -> load);
        if (chosen.isPresent()) {
          assertThat(sample).as("a late move, with the seed %s", seed).isLessThan(50);
          assertThat(sample % 2).as("a move back, with the seed %s", seed).isZero();
          own.remove(chosen.get());
          other.add(chosen.get());
          moves++;
        }
      }
    }
    assertThat(moves).isGreaterThan(150);
  }

  private static float sum(List<Float> loads) {
    return loads.stream().reduce(0f, Float::sum);
  }
}
