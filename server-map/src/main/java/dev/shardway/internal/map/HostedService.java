package dev.shardway.internal.map;

import static dev.shardway.internal.game.Ownership.awaitOrRefuse;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Address;
import dev.shardway.game.Refusal;
import dev.shardway.game.ServiceActor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.game.ActorFace;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.Holder;
import dev.shardway.internal.game.Ownership;
import dev.shardway.internal.game.Repertoire;
import dev.shardway.internal.game.ServiceFinder;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.node.Node;
import dev.shardway.internal.proto.Service_Opened;
import dev.shardway.internal.proto.Service_Wake;
import dev.shardway.internal.store.Document;
import dev.shardway.internal.store.Write;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** One life of one actor of a service. It owns its document as a unit owns a character's. */
final class HostedService extends GameActor {
  private static final Duration IDLE = Duration.ofMinutes(5);
  private static final int WAKE = MessageType.of(Service_Wake.class).opcode();
  private static final String COMPONENTS = "components";

  private final ServiceHost host;
  private final Address.OfService address;
  private final Node node;
  private final RandomGenerator random;
  private final CompletableFuture<Service_Opened> opened = new CompletableFuture<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private boolean isOpening;
  private @Nullable Face face;
  private long lastUsed;

  HostedService(ServiceHost host, Address.OfService address) {
    super(
        new Strand(host.loop(), host.process.surroundings().clocks().apply(host.loop())),
        host.home,
        host.process.content().edition());
    this.host = host;
    this.address = address;
    node = host.process.node();
    random = host.process.surroundings().randoms().apply(address.toString());
  }

  /** On the loop. Completes once it owns its document. */
  CompletableFuture<Service_Opened> open() {
    if (!isOpening) {
      isOpening = true;
      strand()
          .execute(
              () -> {
                start();
                laterWaiting(this::load);
              });
    }
    return opened;
  }

  /** For any thread. */
  CompletableFuture<Void> close() {
    strand().execute(() -> laterWaiting(this::release));
    return closed;
  }

  void refresh() {
    Edition newest = host.process.content().edition();
    if (face != null && !isStopped() && edition() != newest) {
      reload(newest);
      face.reloaded();
    }
  }

  /** If this process was cut off, a save is what tells whether it still owns the document. */
  void doubt() {
    if (face != null) {
      face.components().markDirty();
    }
  }

  @Override
  public ServiceActor face() {
    return Objects.requireNonNull(face);
  }

  @Override
  public String name() {
    return "service " + address;
  }

  @Override
  public RandomGenerator random() {
    return random;
  }

  @Override
  protected @Nullable Repertoire<?> repertoireIn(Edition edition) {
    Edition.Hosted hosted = edition.services().get(address.service());
    return hosted == null ? null : hosted.repertoire();
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    lastUsed = now();
    if (post.opcode != WAKE) {
      super.receive(post);
    }
  }

  private void load() {
    try {
      Document stored =
          awaitOrRefuse(this, node.store().read(ServiceFinder.keyOf(address))).orElse(null);
      Components components =
          Ownership.load(
              this, stored == null ? new BsonDocument() : stored.body().getDocument(COMPONENTS));
      Write claim = stored == null ? creation() : takeOver(stored);
      if (!awaitOrRefuse(this, node.store().write(claim))) {
        throw new Refusal(ErrorCode.UNAVAILABLE, "another Map was faster");
      }
      Document owned = claim.document();
      Document bare =
          new Document(
              owned.key(), owned.epoch(), owned.revision(), owned.owner(), new BsonDocument());
      face = new Face(components, new Ownership(this, bare, components, this::end));
    } catch (RuntimeException e) {
      end();
      opened.completeExceptionally(e);
      return;
    }
    lastUsed = now();
    host.residents.register(ServiceFinder.lastingIdOf(address), id(), face.ownership.epoch());
    every(node.config().world().autosave(), face::autosave);
    beginTimers();
    refresh();
    opened.complete(Service_Opened.newBuilder().setActor(id().value()).build());
  }

  /** Its epoch starts above those of any deleted document, whose owner may only be paused. */
  private Write creation() {
    long epoch = awaitOrRefuse(this, node.store().next("services")) << Integer.SIZE;
    BsonDocument body = new BsonDocument(COMPONENTS, new BsonDocument());
    return new Write.Insert(
        new Document(ServiceFinder.keyOf(address), epoch, 1, id().value(), body));
  }

  /** An owner on this loop has stopped, or the host would have answered with it. */
  private Write takeOver(Document stored) {
    InstanceId owner = new InstanceId(stored.owner());
    if (owner.value() != 0
        && !owner.loop().equals(id().loop())
        && !await(node.membership().hasLeft(owner.incarnation()))) {
      throw new Refusal(ErrorCode.UNAVAILABLE, "another Map has it");
    }
    return stored.handTo(id().value(), stored.body());
  }

  private void release() {
    if (face != null) {
      BsonDocument body = face.toStored();
      face.ownership
          .release(body)
          .filter(_ -> body.getDocument(COMPONENTS).isEmpty())
          .ifPresent(empty -> node.store().write(new Write.Delete(empty)));
    }
    end();
  }

  private void end() {
    host.residents.remove(ServiceFinder.lastingIdOf(address), id());
    host.forget(address, this);
    stop();
    closed.complete(null);
  }

  private final class Face extends Holder implements ServiceActor, ActorFace {
    final Ownership ownership;

    Face(Components components, Ownership ownership) {
      super(components);
      this.ownership = ownership;
    }

    @Override
    public GameActor actor() {
      return HostedService.this;
    }

    @Override
    public String key() {
      return address.key();
    }

    @Override
    public void save() {
      strand().checkHeld();
      waitFor(
          () -> {
            ownership.saveNow(toStored());
            return true;
          });
    }

    @Override
    protected GameActor keeper() {
      return HostedService.this;
    }

    Components components() {
      return components;
    }

    BsonDocument toStored() {
      return new BsonDocument(COMPONENTS, components.toStored());
    }

    void autosave() {
      if (HostedService.this.now() - lastUsed > IDLE.toNanos()
          && (!address.key().isEmpty() || repertoireIn(edition()) == null)) {
        laterWaiting(HostedService.this::release);
      } else if (components.isDirty() && !ownership.isWriting()) {
        ownership.save(toStored(), () -> {});
      }
    }
  }
}
