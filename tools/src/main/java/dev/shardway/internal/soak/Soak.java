package dev.shardway.internal.soak;

import static dev.shardway.internal.swarm.Plan.require;

import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.design.Design;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.starter.Network;
import dev.shardway.internal.starter.ProcessCluster;
import dev.shardway.internal.store.Store;
import dev.shardway.internal.store.Stores;
import dev.shardway.internal.swarm.Count;
import dev.shardway.internal.swarm.Progress;
import dev.shardway.internal.swarm.Sample;
import dev.shardway.internal.tables.Source;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One run: starts a cluster and bots, deals the faults, and checks what the cluster promises. */
public final class Soak {
  private static final int MAX_BOTS = 500;

  /** What to run. */
  public record Settings(int bots, int faults, Set<Fault.Kind> kinds, long seed) {
    public Settings {
      require(bots >= 1 && bots <= MAX_BOTS, "the bots must be from 1 to " + MAX_BOTS, bots);
      require(faults >= 1, "the faults must be 1 or more", faults);
    }
  }

  /** The run passed if there are no findings. */
  public record Report(List<String> figures, List<String> findings) {}

  private final Settings settings;
  private final Progress progress;
  private final Findings findings = new Findings();

  public Soak(Settings settings, Progress progress) {
    this.settings = settings;
    this.progress = progress;
  }

  /** Without MongoDB nothing is paused, since a paused process can hold SQLite's lock. */
  public static Set<Fault.Kind> kindsOn(Optional<String> mongoDb) {
    Set<Fault.Kind> kinds = EnumSet.allOf(Fault.Kind.class);
    kinds.removeIf(kind -> kind.pauses() && mongoDb.isEmpty());
    kinds.removeIf(kind -> kind.stalls() && mongoDb.filter(Network::canProxy).isEmpty());
    return kinds;
  }

  /** The cluster has the processes of config/local.yaml, and has not been started. */
  public Report run(ProcessCluster processes) throws InterruptedException {
    SoakCluster cluster = new SoakCluster(processes, findings);
    try (Store store = Stores.open(processes.readConfig().store().uri())) {
      store.scan(
          CharacterRecord.COLLECTION,
          _ -> {
            throw new IllegalArgumentException("the soak needs a database without characters");
          });
      cluster.start(settings);
      List<String> figures = play(cluster, store);
      for (String id : processes.ids()) {
        if (findings.isEmpty()) {
          cluster.stop(id);
        }
      }
      return new Report(figures, findings.all());
    }
  }

  private List<String> play(SoakCluster cluster, Store store) throws InterruptedException {
    ClusterConfig config = cluster.processes().readConfig();
    Design design = Design.load(config, Source.folder(cluster.tables()));
    try (Inspector inspector = new Inspector(config);
        var _ = new EpochWatch(store, findings);
        Absences absences = new Absences(inspector, findings);
        BorderWatch borders = new BorderWatch(inspector, design, findings);
        Crowd crowd = new Crowd(cluster, inspector, absences, borders, settings)) {
      Dealer dealer = new Dealer(cluster, inspector, crowd, absences, borders);
      crowd.all(Crowd.Order.STAND);
      crowd.all(Crowd.Order.PLAY);
      String faults = dealer.deal(settings, progress);
      // A short run plays on until it has met the borders.
      crowd.order(Crowd.Order.PLAY);
      findings.awaitNone(() -> unseenAtBorders(borders, crowd.total()));
      dealer.settle();
      String wealth = checkEnd(inspector, crowd);
      Sample total = crowd.total();
      String overBorders =
          "%d kills and %d trades over a border, %s"
              .formatted(
                  total.count(Count.BORDER_KILLS),
                  total.count(Count.BORDER_TRADES),
                  borders.summary());
      return List.of(
          faults,
          requests(total),
          acts(total),
          economy(total),
          overBorders,
          "at most " + crowd.mostKills() + " kills, " + wealth,
          dealer.summary());
    }
  }

  private List<String> unseenAtBorders(BorderWatch borders, Sample total) {
    List<String> unseen = new ArrayList<>();
    if (borders.playerCrossings() == 0) {
      unseen.add("no bot crossed a border");
    }
    if (total.count(Count.BORDER_KILLS) == 0) {
      unseen.add("no monster was killed over a border");
    }
    if (total.count(Count.BORDER_TRADES) == 0 && settings.bots() > 1) {
      unseen.add("no trade was made over a border");
    }
    return progress.isStopped() ? List.of() : unseen;
  }

  /** Returns where the gold and the items are. */
  private String checkEnd(Inspector inspector, Crowd crowd) throws InterruptedException {
    crowd.all(Crowd.Order.LEAVE);
    findings.awaitNone(inspector::leftovers);
    if (findings.isEmpty()) {
      List<CharacterRecord> stored = crowd.characters().stream().map(inspector::stored).toList();
      stored.stream()
          .map(CharacterRecord::document)
          .filter(character -> character.owner() != 0)
          .forEach(owned -> findings.add("character " + owned.key().id() + " keeps an owner"));
      crowd.check(stored);
      return new Ledger(inspector, findings).check(stored);
    }
    return "gold and items were not counted";
  }

  private static String requests(Sample total) {
    return "%d requests (%d refused or in doubt; p50 %d ms, p99 %d ms, the longest %d ms), %d resumes, %d lost streams"
        .formatted(
            total.count(Count.REQUESTS),
            total.count(Count.ERRORS),
            Math.round(total.millisAt(50)),
            Math.round(total.millisAt(99)),
            Math.round(total.millisAt(100)),
            total.count(Count.RESUMES),
            total.count(Count.LOST_STREAMS));
  }

  private static String economy(Sample total) {
    return "%d trades with a bank, %d with a chest, %d purchases at auction, %d letters"
        .formatted(
            total.count(Count.BANK_TRADES),
            total.count(Count.CHEST_TRADES),
            total.count(Count.PURCHASES),
            total.count(Count.LETTERS));
  }

  private static String acts(Sample total) {
    return "%d trades, %d durable changes, %d clicks, %d transfers, %d re-entries, %d goodbyes, %d broken connections"
        .formatted(
            total.count(Count.TRADES),
            total.count(Count.RAISES),
            total.count(Count.CLICKS),
            total.count(Count.TRANSFERS),
            total.count(Count.REENTRIES),
            total.count(Count.GOODBYES),
            total.count(Count.CUTS));
  }
}
