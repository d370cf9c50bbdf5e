package dev.shardway.internal.game;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.shardway.game.Refusal;
import dev.shardway.game.State;
import dev.shardway.game.UnitId;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.InstanceId;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.actor.Timer;
import dev.shardway.internal.custody.Custody;
import dev.shardway.internal.custody.Loan;
import dev.shardway.internal.directory.Routes;
import dev.shardway.internal.entity.ComponentException;
import dev.shardway.internal.entity.Components;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.proto.Call_Probe;
import dev.shardway.internal.records.CharacterRecord;
import dev.shardway.internal.store.Documents;
import dev.shardway.internal.store.Key;
import dev.shardway.internal.wire.MessageType;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** An actor that runs a game's code, in one edition at a time. */
public abstract class GameActor extends Actor {
  public static final String FAILED = "game code failed";

  private static final int MAX_LATER = 1 << 16;

  private static final int MAX_NESTED_EVENTS = 32;
  private static final int PROBE = MessageType.of(Call_Probe.class).opcode();

  protected final GameLoop home;

  private final WatchedCalls calls = new WatchedCalls(this);
  private Edition edition;
  private List<Timer> timers = List.of();
  private boolean hasBegun;
  private int raising;
  private int queuedCode;
  private int openTimers;
  private @Nullable Schedule schedule;
  private @Nullable Runnable epilogue;
  private volatile @Nullable Lender lender;

  @SuppressWarnings("this-escape") // Its calls only keep the reference.
  protected GameActor(Strand strand, GameLoop home, Edition edition) {
    super(strand);
    this.home = home;
    this.edition = edition;
  }

  /** What the game is given for this actor. */
  public abstract dev.shardway.game.Actor face();

  /** Names it to the game's programmer, and apart from all others in the cluster. */
  public abstract String name();

  @Override
  public final String toString() {
    return name();
  }

  public abstract RandomGenerator random();

  /** Null if the edition has no such actors. */
  protected abstract @Nullable HandlerTable<?> handlersIn(Edition edition);

  /** Whether this actor owns that document, and so need not ask for it. */
  protected boolean keeps(Key key) {
    return false;
  }

  /**
   * Holds its document still until the loan ends, or refuses. It waits, as does the loan's end.
   *
   * @param load whether a unit that is only a seat is to load its character
   */
  protected Loan beginLoan(boolean load) {
    throw new Refusal(ErrorCode.UNAVAILABLE, name() + " has nothing to lend");
  }

  public final Edition edition() {
    return edition;
  }

  public final Custody custody() {
    return home.custody();
  }

  public final Routes routes() {
    return home.routes();
  }

  /** A reading of its scene's clock for another actor, in nanoseconds since 1970. */
  public final long clock() {
    return ChronoUnit.NANOS.between(Instant.EPOCH, strand().clock().instant());
  }

  /** The time since another actor took that reading of the {@link #clock}. */
  public final long nanosSince(long reading) {
    return Math.max(0, clock() - reading);
  }

  public final Schedule schedule() {
    if (schedule == null) {
      schedule = new Schedule(this);
    }
    return schedule;
  }

  /** Whether none of its waiting code is under way or queued, which could not move. */
  public final boolean isIdle() {
    return !isWaiting() && !hasQueuedCode();
  }

  public final boolean hasQueuedCode() {
    return queuedCode > 0;
  }

  /** Whether the game has given it closures to run later, which cannot move either. */
  public final boolean hasOpenTimers() {
    return openTimers > 0;
  }

  /** Refuses what this build cannot read. */
  public final Components readComponents(BsonDocument stored) {
    return readable(() -> Components.load(edition.components().values(), stored));
  }

  /** Turns the failure to read a component or a record into a refusal, and logs it. */
  public final <T> T readable(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (ComponentException e) {
      loop()
          .incidents()
          .count("stored state cannot be loaded", name() + ": " + e.getMessage(), e.getCause());
      throw new Refusal(
          ErrorCode.STORED_BY_NEWER_BUILD_VALUE, "this build cannot read what is stored", e);
    }
  }

  /** Goes on with another edition. A subclass then rebinds its components. */
  public void reload(Edition next) {
    edition = next;
    if (hasBegun) {
      beginTimers();
    }
  }

  public final void raise(Record event) {
    List<Consumer<Record>> listeners = edition.listenersTo(event.getClass());
    if (listeners == null) {
      return;
    }
    if (raising == MAX_NESTED_EVENTS) {
      throw new IllegalStateException(
          "events nest " + raising + " deep at " + event.getClass().getName());
    }
    raising++;
    try {
      for (Consumer<Record> listener : listeners) {
        guardPlain(event.getClass().getSimpleName(), () -> listener.accept(event));
      }
    } finally {
      raising--;
    }
  }

  /** Throws the game's refusal of one of the attempts. */
  public final void checkAttempt(Record attempt) {
    edition.vetoes().check(attempt, loop().incidents());
  }

  /** The character's saved components, as a game may read them. */
  public final State copyOf(CharacterRecord character) {
    return new Draft(this, character).sealed();
  }

  /** Runs a game's code in the midst of work that must go on whatever it throws. */
  public final void guard(String what, Runnable code) {
    try {
      code.run();
    } catch (RuntimeException | Error e) {
      failed(what, e);
    }
  }

  /** As {@link #guard}, for code that may not wait even if its caller may. */
  public final void guardPlain(String what, Runnable code) {
    guard(what, () -> Waiting.without(code));
  }

  /** Waits on the game's behalf, or throws if its code may not. */
  public final <T extends @Nullable Object> T waitFor(Supplier<T> wait) {
    return Waiting.during(this, wait);
  }

  /** As {@link #waitFor}, for a wait without a result. */
  public final void waitUntilDone(Runnable wait) {
    waitFor(
        () -> {
          wait.run();
          return true;
        });
  }

  /** Put off until the waiting handler has answered. It may wait, with the mailbox still held. */
  public final void afterAnswering(Runnable epilogue) {
    this.epilogue = epilogue;
  }

  public final void beginTimers() {
    beginTimers(List.of());
  }

  /** Goes on from another actor's {@link #timerNanos}, if that had as many timers. */
  public final void beginTimers(List<Long> nanosLeft) {
    hasBegun = true;
    timers.forEach(Timer::cancel);
    HandlerTable<?> table = handlersIn(edition);
    List<Timer> begun = new ArrayList<>(0);
    for (int i = 0; table != null && i < table.timers.size(); i++) {
      var each = table.timers.get(i);
      Duration first =
          nanosLeft.size() == table.timers.size()
              ? Duration.ofNanos(Math.clamp(nanosLeft.get(i), 0, each.period().toNanos()))
              : each.period();
      begun.add(
          every(first, each.period(), () -> guard("a timer", () -> each.code().accept(this))));
    }
    timers = List.copyOf(begun);
  }

  /** How long it is until each of the game's repeating timers is due. */
  public final List<Long> timerNanos() {
    return timers.stream().map(Timer::nanosLeft).toList();
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HandlerTable<?> table = handlersIn(edition);
    if (post.opcode == PROBE) {
      calls.follow(
          Call_Probe.parser().parseFrom(post.body, 0, post.length), new InstanceId(post.sender));
    } else if (post.opcode == Lender.BORROW || post.opcode == Lender.RETURN) {
      lender().receive(post);
    } else if (table == null) {
      throw new Refusal(ErrorCode.NOT_DELIVERED, "the game no longer has " + name());
    } else {
      table.handlers.dispatch(this, post);
    }
  }

  /** Whether {@link #receive} is for such a message. */
  protected static boolean isForGame(int opcode) {
    return opcode >= MessageType.FIRST_OF_GAME
        || opcode == PROBE
        || opcode == Lender.BORROW
        || opcode == Lender.RETURN;
  }

  @Override
  protected boolean isUrgent(int opcode) {
    Lender known = lender;
    return opcode == PROBE
        || opcode == Lender.RETURN
        || (opcode == Lender.BORROW && known != null && known.isExchanging());
  }

  @Override
  protected final void afterWaiting() {
    while (epilogue != null && !isStopped()) {
      Runnable due = epilogue;
      epilogue = null;
      due.run();
    }
  }

  /** Waits for what may never come unless the game's clock moves or another actor goes on. */
  final <T extends @Nullable Object> T park(CompletableFuture<T> future) {
    home.parked.incrementAndGet();
    return await(
        future.whenComplete(
            (_, _) -> {
              home.woken.incrementAndGet();
              home.parked.decrementAndGet();
            }));
  }

  /** Returns what cancels it. */
  final Runnable runAfter(Duration delay, Runnable code) {
    AtomicBoolean isOpen = new AtomicBoolean(true);
    Runnable close = () -> openTimers -= isOpen.getAndSet(false) ? 1 : 0;
    Timer timer =
        after(
            delay,
            () -> {
              close.run();
              guard("a timer", code);
            });
    openTimers++;
    return () -> {
      close.run();
      timer.cancel();
    };
  }

  final void runLater(Runnable waitingCode) {
    if (isStopped()) {
      return;
    }
    if (queuedCode == MAX_LATER) {
      throw new IllegalStateException(
          name() + " has " + MAX_LATER + " pieces of code queued by later, which is the most");
    }
    queuedCode++;
    laterWaiting(
        () -> {
          queuedCode--;
          guard("waiting code", () -> Waiting.run(this, waitingCode));
        });
  }

  /** The stored character that it is about to borrow. It waits. */
  CharacterRecord readToChange(UnitId character) {
    return custody().readCharacter(this, character);
  }

  /** Waits for the store on the game's behalf. */
  final <T> T askStore(Function<Documents, CompletableFuture<T>> question) {
    return waitFor(() -> custody().await(this, question.apply(custody().store())));
  }

  final Lender lender() {
    Lender known = lender;
    if (known == null) {
      known = new Lender(this);
      lender = known;
    }
    return known;
  }

  final WatchedCalls calls() {
    return calls;
  }

  final void failed(String what, Throwable error) {
    loop().incidents().count(FAILED, what + " at " + name(), error);
  }
}
