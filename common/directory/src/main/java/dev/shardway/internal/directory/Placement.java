package dev.shardway.internal.directory;

import dev.shardway.game.Address;
import dev.shardway.game.Outcome;
import dev.shardway.game.Refusal;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.G2M_CreateUnit;
import dev.shardway.internal.proto.M2G_CreateUnit;
import dev.shardway.internal.proto.Map_OpenScene;
import dev.shardway.internal.proto.Map_OpenedScene;
import dev.shardway.internal.proto.Scene_Count;
import dev.shardway.internal.proto.Scene_Counted;
import dev.shardway.internal.proto.Service_Open;
import dev.shardway.internal.proto.Service_Opened;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.records.Place;
import dev.shardway.internal.records.SceneKey;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a character a place in a scene, and has the least-loaded Map start a scene or service that
 * nobody hosts. Every method blocks, so it is for an errand.
 */
public final class Placement {
  private static final Duration TIMEOUT = Directory.TIMEOUT;
  private static final int SERVICE_HOST = 2;
  private static final Duration FULL_FOR = Duration.ofSeconds(1);
  private static final Duration RETRY = Duration.ofMillis(20);
  private static final int MAX_FAILURES = 5;

  /** A scene weighs as much as this many players, so that empty ones are spread too. */
  private static final int SCENE_WEIGHT = 10;

  /** A place kept for a character: the actor that stands for it in that scene. */
  public record Seat(SceneKey key, InstanceId scene, InstanceId unit) {}

  private final Node node;
  private final Supplier<Design> design;
  private final Directory directory;
  private final Balancer maps;

  /** A dead Map's players all want the same scenes at once. */
  private final SharedWork<SceneKey, InstanceId> openings = new SharedWork<>();

  /** Lines that were full a moment ago, so that a login need not ask each of them again. */
  private final Map<SceneKey, Long> fullSince = new ConcurrentHashMap<>();

  public Placement(Node node, Directory directory, Supplier<Design> design) {
    this.directory = directory;
    this.node = node;
    this.design = design;
    maps = new Balancer(node, Role.MAP, this::load);
  }

  /** The actor that hosts services on a Map's loop. For any thread. */
  public static InstanceId serviceHostOn(InstanceId loop) {
    return new InstanceId(loop.loop().value() + SERVICE_HOST);
  }

  /** Where a character belongs when it is not in its instance. For any thread. */
  public Place outside(CharacterRecord character) {
    Place outside = character.outside();
    return design.get().map(outside.scene().map()).isPresent() ? outside : design.get().start();
  }

  /** In its instance if that is still open and has room, or else on a line. */
  public Seat admitWhereSaved(CharacterRecord character, UnitId id) {
    SceneKey saved = character.place().scene();
    for (int tries = 1; saved.isInstance() && tries <= MAX_FAILURES; tries++) {
      Optional<InstanceId> instance = directory.holderOf(saved);
      if (instance.isEmpty()) {
        break;
      }
      Outcome<M2G_CreateUnit> outcome = createUnit(instance.get(), id, false);
      if (outcome instanceof Outcome.Replied<M2G_CreateUnit>(var reply)) {
        return seat(saved, instance.get(), reply);
      }
      if (outcome instanceof Outcome.Unknown || isFull(outcome)) {
        break;
      }
      // It has just closed or moved, and its claim is about to show that.
      Errands.sleep(RETRY.multipliedBy((long) tries * tries));
    }
    return admitToAnyLine(outside(character), id);
  }

  /** At that place on its line, or on the first with room, or on a new one. */
  public Seat admitToAnyLine(Place place, UnitId id) {
    return admitToLine(place, id, new HashSet<>());
  }

  /** As {@link #admitToAnyLine}, for any line of the map but the place's. */
  public Seat admitToOtherLine(Place place, UnitId id) {
    return admitToLine(place, id, new HashSet<>(Set.of(place.scene().line())));
  }

  private Seat admitToLine(Place place, UnitId id, Set<Integer> tried) {
    SceneKey preferred = keyOf(place);
    for (int failures = 0; failures < MAX_FAILURES; ) {
      SceneKey key = onLine(preferred, nextLine(preferred, tried));
      InstanceId scene = open(key);
      Outcome<M2G_CreateUnit> outcome = createUnit(scene, id, false);
      if (outcome instanceof Outcome.Replied<M2G_CreateUnit>(var reply)) {
        return seat(key, scene, reply);
      } else if (isFull(outcome)) {
        fullSince.put(key, System.nanoTime());
        tried.add(key.line());
      } else if (design.get().regionsOf(key).isEmpty()) {
        failures++;
        tried.add(key.line());
      } else {
        // A region closes and moves while its line goes on, so that is no reason for another.
        failures++;
        Errands.sleep(RETRY.multipliedBy((long) failures * failures));
      }
    }
    throw new Refusal(ErrorCode.UNAVAILABLE, "no line of that map answers");
  }

  public Seat admitToOpenLine(Place place, UnitId id) {
    SceneKey key = keyOf(place);
    if (hasOpenRegions(key)) {
      return admitOpening(key, id, null);
    }
    Refusal missing = new Refusal(ErrorCode.NO_SUCH_LINE, "that line is not open");
    InstanceId scene = directory.holderOf(key).orElseThrow(() -> missing);
    Outcome<M2G_CreateUnit> outcome = createUnit(scene, id, false);
    if (outcome instanceof Outcome.NotDelivered) {
      throw missing;
    }
    return seat(key, scene, outcome.orThrow());
  }

  /** Whether that line is cut into regions, of which one is open. For any thread. */
  boolean hasOpenRegions(SceneKey key) {
    return design.get().regionsOf(key).isPresent() && lines(key.map()).containsKey(key.line());
  }

  private SceneKey keyOf(Place place) {
    return place.scene().in(design.get().regionOf(place, ThreadLocalRandom.current()));
  }

  private static SceneKey onLine(SceneKey key, int line) {
    return SceneKey.line(key.map(), line).in(key.region());
  }

  public Seat admitToInstance(SceneKey key, UnitId id) {
    return admitOpening(key, id, null);
  }

  /**
   * In the scene that takes over from one that is closing, which has room for all of its players.
   */
  public Seat admitToSuccessor(SceneKey key, InstanceId closing, UnitId id) {
    return admitOpening(key, id, closing);
  }

  private Seat admitOpening(SceneKey key, UnitId id, @Nullable InstanceId closing) {
    for (int failures = 1; ; failures++) {
      InstanceId scene = open(key);
      Outcome<M2G_CreateUnit> outcome =
          scene.equals(closing)
              ? new Outcome.NotDelivered<>("the scene is closing")
              : createUnit(scene, id, closing != null);
      if (outcome instanceof Outcome.Replied<M2G_CreateUnit>(var reply)) {
        return seat(key, scene, reply);
      }
      if (isFull(outcome)) {
        outcome.orThrow();
      }
      if (failures == MAX_FAILURES || outcome instanceof Outcome.Unknown) {
        throw new Refusal(ErrorCode.UNAVAILABLE, "that scene does not answer");
      }
      // It has just closed, and its claim is on the way out.
      Errands.sleep(RETRY.multipliedBy((long) failures * failures));
    }
  }

  /** The character's actor in the scene that owns it, or empty if that scene has stopped. */
  public Optional<InstanceId> admitAtOwner(InstanceId scene, UnitId id) {
    Outcome<M2G_CreateUnit> outcome = createUnit(scene, id, true);
    return outcome instanceof Outcome.NotDelivered
        ? Optional.empty()
        : Optional.of(new InstanceId(outcome.orThrow().getUnit()));
  }

  /** The number of players on each line that answers. */
  public SortedMap<Integer, Integer> countLines(int map) {
    SortedMap<Integer, List<CompletableFuture<Outcome<Scene_Counted>>>> asked = new TreeMap<>();
    lines(map)
        .forEach((line, scenes) -> asked.put(line, scenes.stream().map(this::count).toList()));
    SortedMap<Integer, Integer> counts = new TreeMap<>();
    asked.forEach(
        (line, answers) -> {
          for (var answer : answers) {
            if (Errands.await(answer) instanceof Outcome.Replied<Scene_Counted>(var counted)) {
              counts.merge(line, counted.getPlayers(), Integer::sum);
            }
          }
        });
    return counts;
  }

  private CompletableFuture<Outcome<Scene_Counted>> count(InstanceId scene) {
    return node.errands()
        .ask(scene, Scene_Count.getDefaultInstance(), Scene_Counted.class, TIMEOUT);
  }

  private int nextLine(SceneKey preferred, Set<Integer> tried) {
    fullSince.values().removeIf(since -> System.nanoTime() - since > FULL_FOR.toNanos());
    Set<Integer> open = lines(preferred.map()).keySet();
    IntStream withRoom =
        IntStream.concat(IntStream.of(preferred.line()), open.stream().mapToInt(line -> line))
            .filter(line -> open.contains(line) && !fullSince.containsKey(onLine(preferred, line)));
    IntStream unused = IntStream.iterate(1, line -> line + 1).filter(line -> !open.contains(line));
    return IntStream.concat(withRoom, unused)
        .filter(line -> !tried.contains(line))
        .findFirst()
        .orElseThrow();
  }

  /** The scene of each open line, or its open regions. */
  private SortedMap<Integer, List<InstanceId>> lines(int map) {
    String prefix = SceneKey.linePrefix(map);
    SortedMap<Integer, List<InstanceId>> lines = new TreeMap<>();
    node.claims()
        .holders()
        .forEach(
            (claim, scene) -> {
              if (claim.startsWith(prefix)) {
                lines
                    .computeIfAbsent(SceneKey.lineOf(claim, prefix), _ -> new ArrayList<>())
                    .add(new InstanceId(scene));
              }
            });
    return lines;
  }

  /**
   * Has another Map make an empty scene, for one that is to move into it.
   *
   * @param tried the incarnations to leave out, to which it adds each that it asks
   */
  public InstanceId openSuccessor(SceneKey key, InstanceId predecessor, Set<Integer> tried) {
    tried.add(predecessor.incarnation());
    return openOnAnyMap(opening(key).setPredecessor(predecessor.value()).build(), tried);
  }

  /** As {@link #openSuccessor(SceneKey, InstanceId, Set)}, on a given loop of another Map. */
  public InstanceId openSuccessor(SceneKey key, InstanceId predecessor, InstanceId loop) {
    Map_OpenScene request = opening(key).setPredecessor(predecessor.value()).build();
    return new InstanceId(
        node.errands().call(loop, request, Map_OpenedScene.class, TIMEOUT).orThrow().getScene());
  }

  /** The scene with that key, which opens if it must. */
  public InstanceId open(SceneKey key) {
    return directory
        .holderOf(key)
        .orElseGet(
            () ->
                Errands.await(
                    openings.run(
                        key,
                        () ->
                            node.errands()
                                .run(() -> openOnAnyMap(opening(key).build(), new HashSet<>())))));
  }

  /** It refuses with {@code UNAVAILABLE} if another try may do better. */
  InstanceId open(Address.OfService service) {
    InstanceId loop =
        maps.pick(Set.of())
            .orElseThrow(() -> new Refusal(ErrorCode.UNAVAILABLE, "no Map is ready"));
    Service_Open request =
        Service_Open.newBuilder().setService(service.service()).setKey(service.key()).build();
    return switch (node.errands()
        .call(serviceHostOn(loop), request, Service_Opened.class, TIMEOUT)) {
      case Outcome.Replied<Service_Opened>(var opened) -> new InstanceId(opened.getActor());
      case Outcome.Refused<Service_Opened>(int code, String why) -> throw new Refusal(code, why);
      case Outcome.Failure<Service_Opened> failure ->
          throw new Refusal(ErrorCode.UNAVAILABLE, failure.message());
    };
  }

  private InstanceId openOnAnyMap(Map_OpenScene request, Set<Integer> tried) {
    String why = "no Map is ready";
    for (var host = maps.pick(tried); host.isPresent(); host = maps.pick(tried)) {
      tried.add(host.get().incarnation());
      switch (node.errands().call(host.get(), request, Map_OpenedScene.class, TIMEOUT)) {
        case Outcome.Replied<Map_OpenedScene>(var opened) -> {
          return new InstanceId(opened.getScene());
        }
        case Outcome.Failure<Map_OpenedScene> failure -> why = failure.message();
      }
    }
    throw new Refusal(ErrorCode.UNAVAILABLE, "no Map can open a scene now: " + why);
  }

  private static Map_OpenScene.Builder opening(SceneKey key) {
    return Map_OpenScene.newBuilder()
        .setMap(key.map())
        .setLine(key.line())
        .setInstance(key.instance())
        .setRegionX(key.region().x())
        .setRegionZ(key.region().z());
  }

  private Outcome<M2G_CreateUnit> createUnit(InstanceId scene, UnitId id, boolean owned) {
    G2M_CreateUnit request =
        G2M_CreateUnit.newBuilder().setUnitId(id.value()).setOwned(owned).build();
    return node.errands().call(scene, request, M2G_CreateUnit.class, TIMEOUT);
  }

  private static boolean isFull(Outcome<M2G_CreateUnit> outcome) {
    return outcome instanceof Outcome.Failure<?> failure
        && failure.code() == ErrorCode.SCENE_FULL_VALUE;
  }

  private static Seat seat(SceneKey key, InstanceId scene, M2G_CreateUnit created) {
    return new Seat(key, scene, new InstanceId(created.getUnit()));
  }

  private int load(Member map) {
    long scenes =
        node.claims().holders().values().stream()
            .filter(scene -> new InstanceId(scene).incarnation() == map.incarnation())
            .count();
    return map.players() + SCENE_WEIGHT * (int) scenes;
  }
}
