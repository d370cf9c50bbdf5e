package dev.shardway.internal.map;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Address;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.Responder;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameLoop;
import dev.shardway.internal.game.ServiceFinder;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.locate.Residents;
import dev.shardway.internal.proto.Service_Open;
import dev.shardway.internal.proto.Service_Wake;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Starts the actors of a game's services on one loop, and keeps the single ones running somewhere.
 */
final class ServiceHost extends Actor {
  private static final Duration WAKE_EVERY = Duration.ofSeconds(5);
  private static final int MAX_ACTORS = 100_000;
  private static final Handlers<ServiceHost> HANDLERS =
      new Handlers<ServiceHost>().onDeferredRequest(Service_Open.class, ServiceHost::open);

  final MapProcess process;
  final GameLoop home;
  final Residents residents;

  /** Concurrent, since each has its own turn and removes itself. */
  private final Map<Address.OfService, HostedService> running = new ConcurrentHashMap<>();

  private volatile boolean closing;

  ServiceHost(ActorLoop loop, MapProcess process, GameLoop home, Residents residents) {
    super(new Strand(loop), ServiceFinder.hostOn(loop.id()));
    this.process = process;
    this.home = home;
    this.residents = residents;
    start();
    process.onReload(
        () -> running.values().forEach(service -> service.strand().execute(service::refresh)));
    loop.onInterruption(
        _ -> running.values().forEach(service -> service.strand().execute(service::doubt)));
    if (loop == process.node().loops().getFirst()) {
      every(WAKE_EVERY, this::wakeSingles);
      wakeSingles();
    }
  }

  /** For any thread. Completes when all are saved. */
  CompletableFuture<Void> close() {
    closing = true;
    return CompletableFuture.allOf(
        running.values().stream().map(HostedService::close).toArray(CompletableFuture<?>[]::new));
  }

  /** For any thread. */
  List<String> names() {
    return running.values().stream().map(HostedService::name).toList();
  }

  void forget(Address.OfService address, HostedService service) {
    running.remove(address, service);
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private void open(Service_Open request, Responder responder) {
    var address = new Address.OfService(request.getService(), request.getKey());
    Edition.Hosted hosted = process.content().edition().services().get(address.service());
    if (hosted == null || hosted.service().isKeyed() == address.key().isEmpty()) {
      throw new Refusal(ErrorCode.NOT_DELIVERED, "the game hosts no service " + address);
    }
    if (!running.containsKey(address) && (closing || running.size() >= MAX_ACTORS)) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "this Map starts no more services");
    }
    HostedService service = running.computeIfAbsent(address, _ -> new HostedService(this, address));
    service
        .open()
        .whenCompleteAsync(
            (opened, error) -> {
              if (error == null) {
                responder.reply(opened);
              } else {
                responder.fail(error);
              }
            },
            strand());
    if (closing) {
      service.close();
    }
  }

  private void wakeSingles() {
    for (Edition.Hosted hosted : process.content().edition().services().values()) {
      if (!hosted.service().isKeyed() && !closing) {
        tell(home.destinationOf(hosted.service().address()), Service_Wake.getDefaultInstance());
      }
    }
  }
}
