package dev.shardway.internal.edition;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.GameModule;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.config.ConfigException;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.custody.AuditLog;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.node.Errands;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.GameBundle;
import dev.shardway.internal.proto.Game_GetSchema;
import dev.shardway.internal.proto.Game_Order;
import dev.shardway.internal.proto.Game_Report;
import dev.shardway.internal.proto.Game_Schema;
import dev.shardway.internal.tables.TableException;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The edition that a process runs, and its part in reloads. One that joins a running cluster runs
 * what the cluster does; the files count when the whole cluster starts, and at a reload.
 */
public final class Editions extends Actor {
  public static final Set<Role> ROLES = Set.of(Role.REALM, Role.GATE, Role.MAP);

  private static final Logger LOG = LoggerFactory.getLogger(Editions.class);
  private static final int WELL_KNOWN_NUMBER = 14;

  /** A process that missed the end of a reload catches up this soon. */
  private static final Duration POLL = Duration.ofSeconds(5);

  private static final Duration ZOOKEEPER_PATIENCE = Duration.ofSeconds(20);
  private static final Handlers<Editions> HANDLERS =
      new Handlers<Editions>()
          .onWaitingRequest(Game_Order.class, Editions::obey)
          .onRequest(Game_GetSchema.class, (editions, _) -> editions.schema());

  /** A role's own part: it checks an edition, or throws, and returns what switches to it. */
  public interface Preparation {
    Runnable prepare(Edition edition);
  }

  private record Ready(GameBundle bundle, Edition edition, Runnable start) {}

  private final Node node;
  private final GameLoader loader;
  private final Preparation preparation;
  private final StoredBundles stored;
  private volatile Ready running;
  private @Nullable Ready prepared;
  private String unusable = "";

  /** Blocks until the first edition is loaded and started. */
  public Editions(Node node, List<GameModule> builtIn, Preparation preparation) {
    super(new Strand(node.loops().getFirst()), of(node.incarnation()));
    this.node = node;
    this.preparation = preparation;
    loader = new GameLoader(node.config(), builtIn, node.metrics());
    stored = new StoredBundles(node.store());
    GameBundle first = reloaded().orElseGet(loader::read);
    Edition edition = loader.load(first);
    running = new Ready(first, edition, preparation.prepare(edition));
    begin(running);
    Errands.await(CompletableFuture.runAsync(this::open, strand()));
  }

  public static InstanceId of(int incarnation) {
    return InstanceId.wellKnown(incarnation, 0, WELL_KNOWN_NUMBER);
  }

  /** For any thread. */
  public Edition current() {
    return running.edition();
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private Game_Schema schema() {
    return Game_Schema.newBuilder().setJson(WebSchema.of(current())).build();
  }

  /** Every process keeps the indexes up as it writes. The Maps build them. */
  private void begin(Ready next) {
    next.edition().indexes().forEach(node.store().queries()::declare);
    if (node.config().store().auditRetention() != null) {
      node.store().queries().declare(AuditLog.BY_AGE);
    }
    next.start().run();
  }

  private void open() {
    start();
    if (Bundles.isReloadable(node.config())) {
      pollSoon();
    }
  }

  private void pollSoon() {
    after(
        POLL,
        () ->
            laterWaiting(
                () -> {
                  try {
                    perform(this::follow);
                  } catch (Refusal e) {
                    loop()
                        .incidents()
                        .count(
                            "could not follow the game's version",
                            "" + e.getMessage(),
                            e.getCause());
                  } finally {
                    pollSoon();
                  }
                }));
  }

  private Optional<GameBundle> reloaded() {
    if (!Bundles.isReloadable(node.config()) || stored.current().isEmpty()) {
      return Optional.empty();
    }
    boolean joins = isClusterRunning();
    // Read again, since the first process of a new start has removed it before it joined.
    Optional<StoredBundles.Current> current = stored.current();
    if (!joins) {
      current.ifPresent(stored::forget);
      return Optional.empty();
    }
    return current
        .filter(each -> each.model().equals(loader.model()))
        .map(each -> stored.get(each.version()));
  }

  private boolean isClusterRunning() {
    try {
      node.membership()
          .loaded()
          .copy()
          .orTimeout(ZOOKEEPER_PATIENCE.toSeconds(), TimeUnit.SECONDS)
          .join();
    } catch (CompletionException e) {
      throw new IllegalStateException(
          "ZooKeeper does not answer, so it is unknown whether to run the reloaded game or the"
              + " files",
          e);
    }
    node.membership().requireThisBuild();
    return node.membership().members().stream().map(Member::role).anyMatch(ROLES::contains);
  }

  private Game_Report obey(Game_Order order) {
    perform(
        switch (order.getStep()) {
          case PIN -> this::pin;
          case PREPARE -> () -> prepared = prepare(order.getVersion());
          case FOLLOW -> this::endReload;
          case UNRECOGNIZED ->
              throw new Refusal(ErrorCode.BAD_REQUEST, "its build lacks that step");
        });
    return Game_Report.newBuilder()
        .setVersion(current().version())
        .setModel(loader.model())
        .build();
  }

  /** The mailbox is held meanwhile, so steps never overlap. Only operators see the refusal. */
  private void perform(Runnable step) {
    await(
        node.errands()
            .run(
                () -> {
                  try {
                    step.run();
                    return true;
                  } catch (RuntimeException e) {
                    throw new Refusal(
                        ErrorCode.BAD_REQUEST_VALUE,
                        Objects.requireNonNullElse(e.getMessage(), e.toString()),
                        e);
                  }
                }));
  }

  /** So that a process which restarts beside broken files still gets the running version. */
  private void pin() {
    Optional<StoredBundles.Current> current = stored.current();
    if (current.filter(each -> each.model().equals(loader.model())).isEmpty()) {
      stored.put(running.bundle());
      stored.makeCurrent(running.bundle(), current);
      current.ifPresent(former -> stored.discard(former.version()));
    }
  }

  private Ready prepare(String version) {
    GameBundle bundle = stored.get(version);
    Edition edition = loader.load(bundle);
    edition.checkCanFollow(current());
    return new Ready(bundle, edition, preparation.prepare(edition));
  }

  private void endReload() {
    follow();
    prepared = null;
  }

  private void follow() {
    String version =
        stored
            .current()
            .filter(each -> each.model().equals(loader.model()))
            .map(StoredBundles.Current::version)
            .orElse(current().version());
    if (version.equals(current().version()) || version.equals(unusable)) {
      return;
    }
    try {
      running =
          prepared != null && prepared.edition().version().equals(version)
              ? prepared
              : prepare(version);
    } catch (IllegalArgumentException | TableException | ConfigException e) {
      unusable = version;
      throw e;
    }
    prepared = null;
    begin(running);
    LOG.info("Runs version {} of the game", version);
  }
}
