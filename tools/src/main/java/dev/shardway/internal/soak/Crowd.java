package dev.shardway.internal.soak;

import dev.shardway.client.Client;
import dev.shardway.client.RequestException;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.soak.Player.Ending;
import dev.shardway.internal.starter.ProcessCluster;
import dev.shardway.internal.swarm.Bot;
import dev.shardway.internal.swarm.Plan;
import dev.shardway.internal.swarm.Sample;
import dev.shardway.internal.swarm.Swarm;
import dev.shardway.proto.C2M_Clock;
import dev.shardway.proto.M2C_Clock;
import dev.shardway.sample.proto.CombatProto;
import dev.shardway.sample.proto.GuildProto;
import dev.shardway.sample.proto.MailProto;
import dev.shardway.sample.proto.TradeProto;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** The soak's swarm: each bot takes turns at what the latest order says. */
final class Crowd implements AutoCloseable {
  private static final int LONGEST_GAP_MILLIS = 200;

  /** After a failure a bot may rest, so that no save of its own hides what a former owner does. */
  private static final int LONGEST_REST_MILLIS = 3000;

  /** So long that it is the cluster which has to end each request. */
  private static final Duration TIMEOUT = Duration.ofHours(1);

  /** As long as an outage, so that bots give up at every point of it. */
  private static final Duration LONGEST_RUSH = Duration.ofSeconds(17);

  /** What the bots are told to do. */
  enum Order {
    /** Be in the world, and do nothing. */
    STAND,
    PLAY,
    /** Play, while the bots that can resume keep to their sessions and scenes. */
    STAY,
    /** Try once to enter, and then hang up, whatever has come of it. */
    RUSH,
    LEAVE
  }

  /** An order, who has carried it out once, and the last reason of each who has not. */
  record Round(Order order, Set<Player> done, Map<Player, String> reasons) {
    Round(Order order) {
      this(order, ConcurrentHashMap.newKeySet(), new ConcurrentHashMap<>());
    }
  }

  private final Findings findings;
  private final int size;
  private final Cables cables;
  private final Fighting fighting;
  private final List<Activity> all;
  private final List<Activity> inPlace;
  private final Map<Integer, Player> players = new ConcurrentSkipListMap<>();
  private final Swarm swarm;
  private Sample total = Sample.empty();
  private volatile Round round = new Round(Order.STAND);

  Crowd(
      SoakCluster cluster,
      Inspector inspector,
      Absences absences,
      BorderWatch borders,
      Soak.Settings settings) {
    ProcessCluster processes = cluster.processes();
    findings = cluster.findings();
    size = settings.bots();
    cables = new Cables(processes.network().allGates());
    Activity trading = new Trading(inspector, borders, findings);
    fighting = new Fighting(borders, findings);
    Activity counting = new Counting(inspector, findings);
    Activity banking = new Banking(() -> round.order() == Order.PLAY);
    Activity auctioning = new Auctioning(findings);
    Activity walking = new Pacing();
    Activity roaming = new Roaming();
    Activity quitting =
        new Quitting(
            List.of(roaming, trading, banking, auctioning, counting, fighting),
            absences,
            () -> round.order() != Order.PLAY);
    // One that is listed twice is chosen twice as often.
    inPlace =
        List.of(
            trading,
            trading,
            banking,
            banking,
            auctioning,
            new Mailing(),
            counting,
            counting,
            counting,
            fighting,
            fighting,
            fighting,
            walking,
            walking,
            walking);
    all =
        Stream.concat(inPlace.stream(), Stream.of(roaming, new Reconnecting(), quitting)).toList();
    Client.Builder builder =
        Client.builder(processes.realm().toString())
            .timeout(TIMEOUT)
            .messages(CombatProto.getDescriptor())
            .messages(GuildProto.getDescriptor())
            .messages(TradeProto.getDescriptor())
            .messages(MailProto.getDescriptor());
    Client older = builder.level(1).build();
    Client newer = builder.level(2).build();
    // One bot in three cannot resume, so that its Gate answers for a dead Map.
    builder.resumeFor(Duration.ZERO);
    List<Client> clients =
        List.of(newer, older, builder.level(2).build(), older, newer, builder.level(1).build());
    swarm =
        Swarm.start(
            clients, new Plan(size, "soak", "111111", settings.seed()), this::live, findings::add);
  }

  Round order(Order order) {
    round = new Round(order);
    return round;
  }

  /** Waits until every bot has carried the order out once. */
  void await(Round given) throws InterruptedException {
    await(given, 0);
  }

  void all(Order order) throws InterruptedException {
    await(order(order));
  }

  /** Waits until some bot has had a good turn. The others may still be recovering. */
  void awaitPlay() throws InterruptedException {
    await(order(Order.PLAY), size - 1);
  }

  List<Long> characters() {
    return players.values().stream().map(Player::character).toList();
  }

  /**
   * Of the bots that keep to their sessions in {@link Order#STAY}: who lost a stream since the last
   * call.
   */
  List<String> takeLosses() {
    return players.entrySet().stream()
        .filter(each -> stays(each.getKey()) && each.getValue().takeLoss())
        .map(each -> each.getValue().toString())
        .toList();
  }

  long mostKills() {
    return fighting.mostKills();
  }

  List<String> viewsAmiss() {
    return players.values().stream().flatMap(player -> player.viewAmiss().stream()).toList();
  }

  /** Once every bot has left, with their characters as stored. */
  void check(List<CharacterRecord> stored) {
    all.stream().distinct().forEach(activity -> activity.check(stored));
  }

  /** All that the bots have done so far. For one thread. */
  Sample total() {
    total = total.plus(swarm.sample());
    return total;
  }

  @Override
  public void close() {
    swarm.close();
  }

  /** Those that can resume, which alone have streams. */
  private static boolean stays(int number) {
    return number % 3 != 0;
  }

  private void await(Round given, int stragglers) throws InterruptedException {
    String verb = " cannot " + given.order().name().toLowerCase(Locale.ROOT) + ": ";
    findings.awaitNone(
        () -> {
          if (size - given.done().size() <= stragglers) {
            return List.of();
          }
          return players.size() < size
              ? List.of("not every bot has started")
              : players.values().stream()
                  .filter(player -> !given.done().contains(player))
                  .map(late -> late + verb + given.reasons().getOrDefault(late, "no answer"))
                  .toList();
        });
  }

  private void live(Bot bot) throws InterruptedException {
    Player player = new Player(bot, cables, findings, fighting::saw);
    players.put(bot.number, player);
    try {
      while (true) {
        boolean wentWell = turn(player, stays(bot.number), round);
        rest(player.random.nextInt(wentWell ? LONGEST_GAP_MILLIS : LONGEST_REST_MILLIS));
      }
    } catch (RuntimeException e) {
      findings.add(player + " stopped: " + e);
    }
  }

  /** A long rest ends with the play. */
  private void rest(int millis) throws InterruptedException {
    int left = millis;
    do {
      Thread.sleep(Math.min(left, LONGEST_GAP_MILLIS));
      left -= LONGEST_GAP_MILLIS;
    } while (left > 0 && round.order() == Order.PLAY);
  }

  private boolean turn(Player player, boolean stays, Round current) throws InterruptedException {
    try {
      switch (current.order()) {
        case STAND -> {
          if (!current.done().contains(player) || !player.isPlaying()) {
            inWorld(player, List.of(Crowd::stand));
          }
        }
        case PLAY -> inWorld(player, all);
        case STAY -> inWorld(player, stays ? inPlace : all);
        case RUSH -> {
          if (!current.done().contains(player)) {
            rush(player);
          }
        }
        case LEAVE -> player.end(Ending.GOODBYE);
      }
      current.done().add(player);
      return true;
    } catch (RequestException e) {
      current.reasons().put(player, String.valueOf(e.getMessage()));
      return false;
    }
  }

  private static void inWorld(Player player, List<Activity> choices) throws InterruptedException {
    if (!player.isPlaying()) {
      player.logInAndEnter();
    }
    choices.get(player.random.nextInt(choices.size())).act(player);
  }

  private static void stand(Player player) throws InterruptedException {
    player.await(player.session().request(C2M_Clock.getDefaultInstance(), M2C_Clock.class));
  }

  private static void rush(Player player) throws InterruptedException {
    player.logIn();
    try {
      player.endDuring(
          Player::enter,
          player.random.nextInt(4) == 0 ? Ending.DROP : Ending.GOODBYE,
          Duration.ofNanos(player.random.nextLong(LONGEST_RUSH.toNanos())));
    } catch (RequestException _) {
      // It has been counted, and is what comes of hanging up.
    }
  }
}
