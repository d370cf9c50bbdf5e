package dev.shardway.internal.map.service;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Address;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.Responder;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.directory.Placement;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.link.Envelope;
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
public final class ServiceHost extends Actor {
  private static final Duration WAKE_EVERY = Duration.ofSeconds(5);
  private static final int MAX_ACTORS = 100_000;
  private static final Handlers<ServiceHost> HANDLERS =
      new Handlers<ServiceHost>().onDeferredRequest(Service_Open.class, ServiceHost::open);

  private final Hosting hosting;

  /** Concurrent, since each has its own turn and removes itself. */
  private final Map<Address.OfService, HostedService> running = new ConcurrentHashMap<>();

  private volatile boolean closing;

  /** On the loop. One loop of each process wakes the single services. */
  public ServiceHost(ActorLoop loop, Hosting hosting, boolean wakesSingles) {
    super(new Strand(loop), Placement.serviceHostOn(loop.id()));
    this.hosting = hosting;
    start();
    loop.onInterruption(
        _ -> running.values().forEach(service -> service.strand().execute(service::doubt)));
    if (wakesSingles) {
      every(WAKE_EVERY, this::wakeSingles);
      wakeSingles();
    }
  }

  /** For any thread. */
  public void reload() {
    running.values().forEach(service -> service.strand().execute(service::refresh));
  }

  /** For any thread. Completes when all are saved. */
  public CompletableFuture<Void> close() {
    closing = true;
    return CompletableFuture.allOf(
        running.values().stream().map(HostedService::close).toArray(CompletableFuture<?>[]::new));
  }

  /** For any thread. Those that were told to close, and whose last changes the store may lack. */
  public List<String> unsaved() {
    return running.entrySet().stream()
        .filter(entry -> entry.getValue().isSaveOwed())
        .map(entry -> entry.getKey().toString())
        .toList();
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private void open(Service_Open request, Responder responder) {
    var address = new Address.OfService(request.getService(), request.getKey());
    if (!hosting.edition().get().hosts(address)) {
      throw new Refusal(ErrorCode.NOT_DELIVERED, "the game hosts no service " + address);
    }
    if (!running.containsKey(address) && (closing || running.size() >= MAX_ACTORS)) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "this Map starts no more services");
    }
    HostedService service = running.computeIfAbsent(address, this::newActor);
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

  private HostedService newActor(Address.OfService address) {
    HostedService service = new HostedService(loop(), address, hosting);
    service
        .closed()
        .thenRun(
            () -> {
              // One that a stop could not save stays, to be named.
              if (!closing || !service.isSaveOwed()) {
                running.remove(address, service);
              }
            });
    return service;
  }

  private void wakeSingles() {
    for (Edition.Hosted hosted : hosting.edition().get().services().values()) {
      if (!hosted.service().isKeyed() && !closing) {
        tell(
            hosting.home().routes().to(hosted.service().address()),
            Service_Wake.getDefaultInstance());
      }
    }
  }
}
