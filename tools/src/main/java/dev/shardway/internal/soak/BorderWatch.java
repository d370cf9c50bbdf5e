package dev.shardway.internal.soak;

import dev.shardway.client.Entity;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.proto.EntitySighting;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.proto.Scene_Snapshot;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks the scenes over and over what they own, since a client cannot tell. It counts crossings, and
 * finds monsters that are doubled. For any thread.
 */
final class BorderWatch implements AutoCloseable {
  private static final Duration PERIOD = Duration.ofMillis(200);

  /** No crossing or move shows twice in so many looks running. */
  private static final int LOOKS_TO_BE_SURE = 15;

  private record InTown(int line, long entity) {}

  private record Owner(int line, int regionX, int regionZ) {}

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Inspector inspector;
  private final Design design;
  private final Findings findings;
  private final LongAdder playerCrossings = new LongAdder();
  private final LongAdder monsterCrossings = new LongAdder();
  private volatile Map<InTown, Owner> entities = Map.of();
  private volatile Map<Long, Owner> characters = Map.of();

  // For the timer's thread.
  private Map<String, Integer> suspicions = Map.of();

  BorderWatch(Inspector inspector, Design design, Findings findings) {
    this.inspector = inspector;
    this.design = design;
    this.findings = findings;
    timer.scheduleWithFixedDelay(this::look, 0, PERIOD.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Whether, at the last look, another region of the character's line owned that entity. */
  boolean isOverBorder(long character, int line, Entity other) {
    return areNeighbours(characters.get(character), entities.get(new InTown(line, other.id())));
  }

  boolean isOverBorder(long character, long otherCharacter) {
    return areNeighbours(characters.get(character), characters.get(otherCharacter));
  }

  long playerCrossings() {
    return playerCrossings.sum();
  }

  /** What is amiss, unless all has one owner and no line has too many monsters. It blocks. */
  List<String> duplicates() {
    return inspector
        .census(Actor.DEADLINE)
        .map(
            census ->
                Stream.concat(
                        census.charactersAmiss().stream(),
                        census.monstersAmiss(this::quota).stream())
                    .toList())
        .orElse(List.of("not every scene tells what it owns"));
  }

  String summary() {
    return "%d crossings by players, %d by monsters"
        .formatted(playerCrossings.sum(), monsterCrossings.sum());
  }

  @Override
  public void close() {
    timer.close();
  }

  private static boolean areNeighbours(@Nullable Owner one, @Nullable Owner other) {
    return one != null && other != null && one.line() == other.line() && !one.equals(other);
  }

  private int quota(Census.Line line, String monster) {
    // What no rule names, such as a sack of loot, is not counted.
    return SoakWorld.monstersOf(design, line.map()).getOrDefault(monster, Integer.MAX_VALUE);
  }

  private void look() {
    try {
      inspector.censusOfKeyHolders(PERIOD).ifPresent(this::take);
    } catch (RuntimeException e) {
      findings.add("the scenes cannot be asked what they own: " + e);
    }
  }

  private void take(Census census) {
    followOwners(census);
    Map<String, Integer> lasting = new HashMap<>();
    for (String amiss : census.monstersAmiss(this::quota)) {
      int looks = suspicions.getOrDefault(amiss, 0) + 1;
      lasting.put(amiss, looks);
      if (looks == LOOKS_TO_BE_SURE) {
        findings.add(amiss + "; " + census.townOwners());
      }
    }
    suspicions = lasting;
  }

  private void followOwners(Census census) {
    Map<InTown, Owner> byEntity = new HashMap<>();
    Map<Long, Owner> byCharacter = new HashMap<>();
    for (Scene_Snapshot snapshot : census.scenes()) {
      SceneSummary scene = snapshot.getScene();
      if (scene.getRegionSize() == 0) {
        continue;
      }
      Owner owner = new Owner(scene.getLine(), scene.getRegionX(), scene.getRegionZ());
      for (EntitySighting entity : snapshot.getEntitiesList()) {
        InTown key = new InTown(scene.getLine(), entity.getId());
        if (byEntity.putIfAbsent(key, owner) == null && areNeighbours(entities.get(key), owner)) {
          (entity.getCharacter() == 0 ? monsterCrossings : playerCrossings).increment();
        }
        if (entity.getCharacter() != 0) {
          byCharacter.put(entity.getCharacter(), owner);
        }
      }
    }
    entities = byEntity;
    characters = byCharacter;
  }
}
