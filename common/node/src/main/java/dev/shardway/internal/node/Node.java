package dev.shardway.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.cluster.Claims;
import dev.shardway.internal.cluster.Coordination;
import dev.shardway.internal.cluster.Member;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.config.Address;
import dev.shardway.internal.config.ClusterConfig;
import dev.shardway.internal.config.Endpoint;
import dev.shardway.internal.config.ProcessConfig;
import dev.shardway.internal.config.Role;
import dev.shardway.internal.connection.ClientListener;
import dev.shardway.internal.connection.ClientPort;
import dev.shardway.internal.link.LinkServer;
import dev.shardway.internal.monitor.Metrics;
import dev.shardway.internal.monitor.Monitor;
import dev.shardway.internal.monitor.Vitals;
import dev.shardway.internal.net.Incidents;
import dev.shardway.internal.net.Transport;
import dev.shardway.internal.store.AsyncStore;
import dev.shardway.internal.store.Store;
import dev.shardway.internal.store.Stores;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One life of one process. A role builds its actors on it, and then calls {@link #serve}. */
public final class Node implements AutoCloseable {
  public static final long PUBLISH_MILLIS = 500;
  private static final int SMALL_CHANGE_READINGS = 9;
  private static final long REPORT_SECONDS = 30;
  private static final Duration ZOOKEEPER_PATIENCE = Duration.ofSeconds(3);
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  private final ClusterConfig config;
  private final ProcessConfig process;
  private final Deque<Runnable> closers;
  private final Incidents incidents = new Incidents();
  private final List<ActorLoop> loops = new ArrayList<>();
  private final AsyncStore store;
  private final int incarnation;
  private final EventLoopGroup group;
  private final Coordination coordination;
  private final Errands errands;
  private final Address inner;
  private final @Nullable Monitor monitor;
  private final Vitals vitals;
  private volatile @Nullable Address client;
  private volatile @Nullable ClientListener clientListener;
  private volatile @Nullable Member self;

  private Node(ClusterConfig config, ProcessConfig process, Deque<Runnable> closers) {
    this.config = config;
    this.process = process;
    this.closers = closers;
    // Without its secret a process must not even touch the store.
    config.secret().bytes();
    Store database = Stores.open(config.store().uri());
    closers.push(database::close);
    store = new AsyncStore(database);
    closers.push(store::close);
    coordination = Coordination.connect(config.name(), config.coordinator());
    closers.push(coordination::close);
    coordination.requireThisBuild(ZOOKEEPER_PATIENCE);
    incarnation = Math.toIntExact(database.next("incarnations"));
    group = Transport.newGroup(process.id(), process.threads());
    closers.push(() -> group.shutdownGracefully(0, 1, SECONDS).awaitUninterruptibly());

    LinkServer links =
        LinkServers.of(config, new MemberPeers(coordination.membership()), incidents);
    closers.push(links::close);
    for (var executor : group) {
      InstanceId id = InstanceId.service(incarnation, loops.size());
      loops.add(new ActorLoop(id, (EventLoop) executor, links, incidents));
    }
    Address advertise = process.inner().advertise();
    links.listen(group, process.inner().listen().socket(), advertise.host(), advertise.port());
    inner = new Address(advertise.host(), links.advertised().getPort());
    errands = new Errands(loops.getFirst());
    closers.push(errands::close);
    group.scheduleAtFixedRate(incidents::report, REPORT_SECONDS, REPORT_SECONDS, SECONDS);
    monitor = process.monitor() == null ? null : openMonitor(process.monitor());
    vitals = new Vitals(process.id(), loops, config.world().tick(), metrics());
    closers.push(vitals::close);
  }

  private Monitor openMonitor(Address listen) {
    Monitor opened = new Monitor(listen, process, group, incidents, this::whyNotReady);
    closers.push(opened::close);
    Metrics metrics = opened.metrics();
    metrics.gauge("store.queue", "Store operations that wait for their turn", store::queued);
    // Read without the loops' leave, so that a stuck one cannot hold up a scrape.
    metrics.gauge(
        "actors", "Live actors", () -> loops.stream().mapToInt(ActorLoop::actorCount).sum());
    LOG.info("{} is monitored at http://{}", process.id(), opened.address());
    return opened;
  }

  private Optional<String> whyNotReady() {
    Member member = self;
    if (member == null) {
      return Optional.of("starting");
    }
    if (member.state() != Member.State.READY) {
      return Optional.of("stopping");
    }
    return membership().registered().state() == Future.State.SUCCESS
        ? Optional.empty()
        : Optional.of("waiting for ZooKeeper");
  }

  /** Builds a role on a new node. If either fails, all that was opened is closed again. */
  public static <T> T start(ClusterConfig config, ProcessConfig process, Function<Node, T> role) {
    Deque<Runnable> closers = new ConcurrentLinkedDeque<>();
    try {
      return role.apply(new Node(config, process, closers));
    } catch (RuntimeException e) {
      closers.forEach(Runnable::run);
      throw e;
    }
  }

  public ClusterConfig config() {
    return config;
  }

  public int incarnation() {
    return incarnation;
  }

  public List<ActorLoop> loops() {
    return loops;
  }

  public AsyncStore store() {
    return store;
  }

  public Membership membership() {
    return coordination.membership();
  }

  public Claims claims() {
    return coordination.claims();
  }

  public Errands errands() {
    return errands;
  }

  public Incidents incidents() {
    return incidents;
  }

  /** Does nothing unless the process has a monitor address. */
  public Metrics metrics() {
    return monitor == null ? Metrics.NONE : monitor.metrics();
  }

  public Vitals vitals() {
    return vitals;
  }

  public Optional<Address> monitorAddress() {
    return Optional.ofNullable(monitor).map(Monitor::address);
  }

  public Optional<Address> clientAddress() {
    return Optional.ofNullable(client);
  }

  /** Builds something on each loop's own thread, and waits for all. */
  public <T> List<T> onEachLoop(Function<ActorLoop, T> build) {
    return loops.stream()
        .map(loop -> Errands.await(CompletableFuture.supplyAsync(() -> build.apply(loop), loop)))
        .toList();
  }

  /** Opens the client port, and returns its advertised address. */
  public Address listenForClients(BiConsumer<ActorLoop, Channel> accepted) {
    ClientPort port = new ClientPort(config, incidents);
    ClientListener listener =
        ClientListener.open(
            group,
            clientEndpoint().listen().socket(),
            config.clientTransport().kcp(),
            incidents,
            channel -> {
              if (monitor != null) {
                monitor.watch(channel);
              }
              port.accept(channel, () -> accepted.accept(loopOf(channel), channel));
            });
    clientListener = listener;
    closers.push(listener::close);
    return advertiseClientPort(listener.port());
  }

  public Endpoint clientEndpoint() {
    return Objects.requireNonNull(process.client(), "this role has no client port");
  }

  /** For a role that opens its client port itself. Returns the advertised address. */
  public Address advertiseClientPort(int bound) {
    client = clientEndpoint().advertised(bound);
    return client;
  }

  /** Joins the cluster as ready, as soon as ZooKeeper can be reached. */
  public void serve(IntSupplier players) {
    Member ready =
        new Member(
            incarnation,
            process.id(),
            process.role(),
            process.host(),
            ProcessHandle.current().pid(),
            inner,
            client,
            loops.size(),
            Member.State.READY,
            0);
    metrics().gauge("players", "Players at this process", players::getAsInt);
    vitals.countPlayers(players);
    self = ready;
    membership().publish(ready);
    // A Realm picks Gates by their counts, and needs each login to show in them soon.
    IntSupplier published =
        process.role() == Role.MAP ? new SteadyCount(players, SMALL_CHANGE_READINGS) : players;
    group.scheduleAtFixedRate(
        () -> {
          int count = published.getAsInt();
          publish(member -> member.withPlayers(count));
        },
        PUBLISH_MILLIS,
        PUBLISH_MILLIS,
        MILLISECONDS);
    membership()
        .registered()
        .thenRun(() -> LOG.info("{} serves as incarnation {}", process.id(), incarnation));
  }

  /** Whether another process of this role can take work over. */
  public boolean isAnotherReady() {
    return membership().members(process.role()).stream()
        .anyMatch(
            member -> member.incarnation() != incarnation && member.state() == Member.State.READY);
  }

  /** Takes no more connections, and asks the cluster to send no new work. */
  public void beginStopping() {
    publish(member -> member.withState(Member.State.STOPPING));
    ClientListener listener = clientListener;
    if (listener != null) {
      listener.stopAccepting();
    }
  }

  @Override
  public void close() {
    for (Runnable closer; (closer = closers.poll()) != null; ) {
      closer.run();
    }
    incidents.report();
  }

  private synchronized void publish(Function<Member, Member> change) {
    Member former = self;
    if (former != null && !change.apply(former).equals(former)) {
      self = change.apply(former);
      membership().publish(self);
    }
  }

  private ActorLoop loopOf(Channel channel) {
    return loops.stream()
        .filter(loop -> loop.eventLoop() == channel.eventLoop())
        .findFirst()
        .orElseThrow();
  }
}
