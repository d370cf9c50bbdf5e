package dev.shardway.internal.map.service;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Address;
import dev.shardway.game.Component;
import dev.shardway.game.ServiceActor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.custody.Loan;
import dev.shardway.internal.directory.Directory;
import dev.shardway.internal.game.ActorFace;
import dev.shardway.internal.game.Edition;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.HandlerTable;
import dev.shardway.internal.game.Holder;
import dev.shardway.internal.game.SavedState;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.proto.Service_Opened;
import dev.shardway.internal.proto.Service_Wake;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.wire.MessageType;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One life of one actor of a service. It owns its document as a unit owns a character's. */
final class HostedService extends GameActor {
  private static final Duration IDLE = Duration.ofMinutes(5);
  private static final int WAKE = MessageType.of(Service_Wake.class).opcode();

  private final Address.OfService address;
  private final Hosting hosting;
  private final RandomGenerator random;
  private final CompletableFuture<Service_Opened> opened = new CompletableFuture<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private boolean isOpening;
  private @Nullable Face face;
  private long lastUsed;

  /** For any thread. */
  private volatile boolean isSaveOwed;

  HostedService(ActorLoop loop, Address.OfService address, Hosting hosting) {
    super(new Strand(loop, hosting.clock()), hosting.home(), hosting.edition().get());
    this.address = address;
    this.hosting = hosting;
    random = hosting.randoms().apply(address.toString());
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
    strand()
        .execute(
            () -> {
              isSaveOwed = face != null && (face.state.isUnsaved() || isWaiting());
              laterWaiting(this::release);
            });
    return closed;
  }

  CompletableFuture<Void> closed() {
    return closed;
  }

  /** For any thread. Whether it was told to close, and the store may lack a change. */
  boolean isSaveOwed() {
    return isSaveOwed;
  }

  void refresh() {
    Edition newest = hosting.edition().get();
    if (face != null && !isStopped() && edition() != newest) {
      reload(newest);
      face.reloaded();
    }
  }

  void doubt() {
    if (face != null) {
      face.state.lease().doubt();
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
  protected @Nullable HandlerTable<?> handlersIn(Edition edition) {
    Edition.Hosted hosted = edition.services().get(address.service());
    return hosted == null ? null : hosted.table();
  }

  @Override
  protected boolean keeps(Key key) {
    return key.equals(Directory.keyOf(address));
  }

  @Override
  protected Loan beginLoan(boolean load) {
    return face == null ? super.beginLoan(load) : face.state.lend(face);
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    lastUsed = now();
    if (post.opcode != WAKE) {
      super.receive(post);
    }
  }

  private void load() {
    SavedState state;
    try {
      state = SavedState.claim(this, Directory.keyOf(address), id(), true);
    } catch (RuntimeException e) {
      end();
      opened.completeExceptionally(e);
      return;
    }
    face = new Face(state);
    state.lease().onLost(this::end);
    lastUsed = now();
    hosting.residents().register(Directory.lastingIdOf(address), id(), state.lease().epoch());
    every(hosting.autosave(), () -> saveOrStop(state));
    beginTimers();
    refresh();
    opened.complete(Service_Opened.newBuilder().setActor(id().value()).build());
  }

  private void saveOrStop(SavedState state) {
    boolean isNeeded =
        handlersIn(edition()) != null && (address.key().isEmpty() || !schedule().isEmpty());
    if (!isNeeded && now() - lastUsed > IDLE.toNanos()) {
      laterWaiting(this::release);
    } else {
      state.autosave();
    }
  }

  private void release() {
    if (face != null) {
      isSaveOwed = face.state.isUnsaved();
      face.state.release();
      isSaveOwed = face.state.lease().isBehind();
    }
    end();
    if (!schedule().isEmpty() && handlersIn(edition()) != null) {
      // So that another Map takes it on, and its messages come in time.
      tell(routes().to(address), Service_Wake.getDefaultInstance());
    }
  }

  private void end() {
    hosting.residents().remove(Directory.lastingIdOf(address), id());
    stop();
    closed.complete(null);
  }

  private final class Face extends Holder implements ServiceActor, ActorFace {
    final SavedState state;

    Face(SavedState state) {
      super(state.components());
      this.state = state;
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
      waitUntilDone(state::save);
    }

    @Override
    protected void checkChangeable(Component<?> component) {
      state.checkChangeable(component);
    }

    @Override
    protected GameActor keeper() {
      return HostedService.this;
    }
  }
}
