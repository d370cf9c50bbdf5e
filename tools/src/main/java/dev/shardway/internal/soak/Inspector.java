package dev.shardway.internal.soak;

import dev.shardway.game.Outcome;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.ClusterConfigs;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.control.Control;
import dev.shardway.internal.locate.Residents;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.L2M_Subscribe;
import dev.shardway.internal.proto.M2L_Subscribed;
import dev.shardway.internal.proto.Map_ListScenes;
import dev.shardway.internal.proto.Map_Scenes;
import dev.shardway.internal.proto.Process_Order;
import dev.shardway.internal.proto.Process_Report;
import dev.shardway.internal.proto.SceneSummary;
import dev.shardway.internal.proto.Scene_GetSnapshot;
import dev.shardway.internal.proto.Scene_Snapshot;
import dev.shardway.internal.proto.Whereabouts;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Document;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Looks into a cluster on this machine, without joining it. Its methods block. For any thread. */
public final class Inspector implements AutoCloseable {
  private final Node node;

  public Inspector(ClusterConfig config) {
    // Of these defaults it uses only the inner address, which is any free port on the loopback.
    ProcessConfig process =
        ClusterConfigs.development(config.data(), Map.of()).process("location-1");
    node = Node.start(config, process, started -> started);
  }

  public Node node() {
    return node;
  }

  public CharacterRecord stored(long character) {
    return new CharacterRecord(
        Errands.await(node.store().read(CharacterRecord.key(new UnitId(character)))).orElseThrow());
  }

  /** What is amiss, unless each of these has one live copy, the one that the store names. */
  public List<String> ownersAmiss(Collection<Long> characters) {
    List<String> amiss = new ArrayList<>();
    List<Whereabouts> all = copies(amiss);
    for (long id : characters) {
      Document stored = stored(id).document();
      List<Whereabouts> copies = all.stream().filter(copy -> copy.getId() == id).toList();
      if (copies.size() != 1) {
        amiss.add("character " + id + " has " + copies.size() + " live copies");
      } else if (!isNamedBy(stored, copies.getFirst())) {
        amiss.add("the live copy of character " + id + " is not the one that the store names");
      }
    }
    return amiss;
  }

  /** The scenes of all Maps, with the last second's figures. Empty if a Map is too slow. */
  public Optional<List<SceneSummary>> scenes(Duration patience) {
    List<SceneSummary> scenes = new ArrayList<>();
    for (Member map : node.membership().members(Role.MAP)) {
      for (int loop = 0; loop < map.loops(); loop++) {
        InstanceId host = InstanceId.service(map.incarnation(), loop);
        if (!(node.errands()
                .call(host, Map_ListScenes.getDefaultInstance(), Map_Scenes.class, patience)
            instanceof Outcome.Replied<Map_Scenes>(var reply))) {
          return Optional.empty();
        }
        scenes.addAll(reply.getScenesList());
      }
    }
    return Optional.of(scenes);
  }

  /** Empty if a Map or a scene is too slow. A scene that has just closed is left out. */
  Optional<Census> census(Duration patience) {
    return scenes(patience).flatMap(scenes -> censusOf(scenes, patience));
  }

  /**
   * As {@link #census}, less the scenes that have lost their keys. One runs beside its successor
   * until its players have left, and its Map may have a new lease by then.
   */
  Optional<Census> censusOfKeyHolders(Duration patience) {
    return scenes(patience)
        .map(scenes -> holdingKeys(node.claims().holders(), scenes))
        .flatMap(scenes -> censusOf(scenes, patience));
  }

  static List<SceneSummary> holdingKeys(Map<String, Long> holders, List<SceneSummary> scenes) {
    return scenes.stream().filter(scene -> holders.containsValue(scene.getId())).toList();
  }

  private Optional<Census> censusOf(List<SceneSummary> scenes, Duration patience) {
    var question = Scene_GetSnapshot.getDefaultInstance();
    List<CompletableFuture<Outcome<Scene_Snapshot>>> answers =
        scenes.stream()
            .map(
                scene ->
                    node.errands()
                        .ask(
                            new InstanceId(scene.getId()),
                            question,
                            Scene_Snapshot.class,
                            patience))
            .toList();
    List<Scene_Snapshot> snapshots = new ArrayList<>();
    for (var answer : answers) {
      Outcome<Scene_Snapshot> outcome = Errands.await(answer);
      if (outcome instanceof Outcome.Replied<Scene_Snapshot>(var snapshot)) {
        snapshots.add(snapshot);
      } else if (outcome instanceof Outcome.Unknown) {
        return Optional.empty();
      }
    }
    return Optional.of(new Census(snapshots));
  }

  /** What remains of players, in a cluster that all have left. */
  public List<String> leftovers() {
    List<String> left = charactersInWorld();
    for (Member member : node.membership().members()) {
      if (member.players() > 0) {
        left.add(member.id() + " still counts " + member.players() + " players");
      }
    }
    node.claims().holders().keySet().forEach(key -> left.add("the scene " + key + " stays open"));
    return left;
  }

  /** What is amiss, unless the world is empty. */
  List<String> charactersInWorld() {
    List<String> left = new ArrayList<>();
    copies(left).forEach(copy -> left.add(withoutSession(copy.getId())));
    return left;
  }

  static String withoutSession(long character) {
    return "character " + character + " stays in the world without a session";
  }

  /** Empty if the Map does not answer in time. */
  Optional<Set<Long>> charactersOn(Member map, Duration patience) {
    return copiesOn(map, patience)
        .map(copies -> copies.stream().map(Whereabouts::getId).collect(Collectors.toSet()));
  }

  /**
   * Orders a drain, as {@code drain --force} does, unless it has begun. Returns whether it has
   * ended.
   */
  boolean drain(Member process) {
    var order =
        Process_Order.newBuilder().setAction(Process_Order.Action.DRAIN).setForce(true).build();
    return node.errands()
                .call(
                    Control.of(process.incarnation()), order, Process_Report.class, Actor.DEADLINE)
            instanceof Outcome.Replied<Process_Report>(var report)
        && report.getDrained();
  }

  @Override
  public void close() {
    node.close();
  }

  private static boolean isNamedBy(Document stored, Whereabouts copy) {
    return copy.getEpoch() == stored.epoch()
        && new InstanceId(copy.getInstance()).loop().equals(new InstanceId(stored.owner()).loop());
  }

  private List<Whereabouts> copies(List<String> amiss) {
    List<Whereabouts> copies = new ArrayList<>();
    for (Member map : node.membership().members(Role.MAP)) {
      copiesOn(map, Actor.DEADLINE)
          .ifPresentOrElse(copies::addAll, () -> amiss.add(map.id() + " does not answer"));
    }
    return copies;
  }

  /** From the Map itself, as a Location would ask, since Location keeps only the newest. */
  private Optional<List<Whereabouts>> copiesOn(Member map, Duration patience) {
    L2M_Subscribe question =
        L2M_Subscribe.newBuilder()
            .setSubscriber(node.loops().getFirst().id().value())
            .addShards(node.incarnation())
            .build();
    List<Whereabouts> copies = new ArrayList<>();
    for (int loop = 0; loop < map.loops(); loop++) {
      InstanceId residents = Residents.on(InstanceId.service(map.incarnation(), loop));
      if (!(node.errands().call(residents, question, M2L_Subscribed.class, patience)
          instanceof Outcome.Replied<M2L_Subscribed>(var reply))) {
        return Optional.empty();
      }
      // A service has a negative id.
      reply.getResidentsList().stream().filter(copy -> copy.getId() > 0).forEach(copies::add);
    }
    return Optional.of(copies);
  }
}
