package dev.shardway.internal.control;

import dev.shardway.game.Outcome;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.edition.Bundles;
import dev.shardway.internal.edition.Editions;
import dev.shardway.internal.edition.StoredBundles;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.proto.GameBundle;
import dev.shardway.internal.proto.Game_Order;
import dev.shardway.internal.proto.Game_Order.Step;
import dev.shardway.internal.proto.Game_Report;
import dev.shardway.internal.store.AsyncStore;
import dev.shardway.internal.store.Store;
import dev.shardway.internal.store.Stores;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Swaps the game's logic and tables for this machine's files, on every process or on none. The
 * files travel through the store, and one write there commits.
 */
public record Reload(Operator operator) {
  /** Blocks, and throws if it fails. */
  public void run() {
    ClusterConfig config = operator.config();
    if (!Bundles.isReloadable(config)) {
      throw new IllegalStateException(
          "there is nothing to reload: the cluster file names neither a game's jars nor tables");
    }
    List<Member> members =
        operator.members().stream()
            .filter(member -> Editions.ROLES.contains(member.role()))
            .toList();
    if (members.isEmpty()) {
      throw new IllegalStateException("no Realm, Gate or Map is running");
    }
    try (Store database = Stores.open(config.store().uri());
        AsyncStore store = new AsyncStore(database)) {
      // Before the files are read, since those may be broken.
      order(members.subList(0, 1), Step.PIN, "").forEach(Reload::fail);
      swap(new StoredBundles(store), Bundles.read(config), members);
    }
  }

  private void swap(StoredBundles stored, GameBundle bundle, List<Member> members) {
    String version = Bundles.versionOf(bundle);
    Optional<StoredBundles.Current> former = stored.current();
    if (former.filter(current -> current.version().equals(version)).isPresent()) {
      operator.out().println("Nothing has changed since version " + version);
      return;
    }
    stored.put(bundle);
    List<String> problems = order(members, Step.PREPARE, version);
    if (!problems.isEmpty() || !stored.makeCurrent(bundle, former)) {
      stored.discard(version);
      fail(problems.isEmpty() ? "another reload came first" : String.join("\n", problems));
    }
    List<String> late = order(members, Step.FOLLOW, version);
    former.ifPresent(current -> stored.discard(current.version()));
    if (!late.isEmpty()) {
      throw new IllegalStateException(
          "version %s is committed, and these will follow when they can:%n%s"
              .formatted(version, String.join("\n", late)));
    }
    operator
        .out()
        .println("Reloaded %d processes to version %s".formatted(members.size(), version));
  }

  /** Returns each problem once, behind the processes that have it. */
  private List<String> order(List<Member> members, Step step, String version) {
    Game_Order order = Game_Order.newBuilder().setStep(step).setVersion(version).build();
    List<CompletableFuture<Outcome<Game_Report>>> answers =
        members.stream()
            .map(
                member ->
                    operator
                        .link()
                        .ask(
                            Editions.of(member.incarnation()),
                            order,
                            Game_Report.class,
                            operator.timeout()))
            .toList();
    Map<String, List<String>> problems = new LinkedHashMap<>();
    for (int i = 0; i < members.size(); i++) {
      if (Errands.await(answers.get(i)) instanceof Outcome.Failure<Game_Report> failure) {
        String problem = failure instanceof Outcome.Refused ? failure.message() : "no answer came";
        problems.computeIfAbsent(problem, _ -> new ArrayList<>()).add(members.get(i).id());
      }
    }
    return problems.entrySet().stream()
        .map(entry -> String.join(", ", entry.getValue()) + ": " + entry.getKey())
        .toList();
  }

  private static void fail(String problem) {
    throw new IllegalStateException("nothing was reloaded: " + problem);
  }
}
