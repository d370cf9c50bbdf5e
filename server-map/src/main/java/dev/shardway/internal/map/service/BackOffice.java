package dev.shardway.internal.map.service;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.shardway.game.Refusal;
import dev.shardway.internal.actor.Actor;
import dev.shardway.internal.actor.ActorLoop;
import dev.shardway.internal.actor.Handlers;
import dev.shardway.internal.actor.Responder;
import dev.shardway.internal.actor.Strand;
import dev.shardway.internal.characters.Registry;
import dev.shardway.internal.cluster.Membership;
import dev.shardway.internal.game.ChoreRound;
import dev.shardway.internal.game.Clerk;
import dev.shardway.internal.game.GameActor;
import dev.shardway.internal.game.GameCommand;
import dev.shardway.internal.link.Envelope;
import dev.shardway.internal.proto.Chores_Wake;
import dev.shardway.internal.proto.Command_List;
import dev.shardway.internal.proto.Command_Listed;
import dev.shardway.internal.proto.Command_Ran;
import dev.shardway.internal.proto.Command_Run;
import dev.shardway.proto.ErrorCode;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Runs a Map's share of staff commands and, on the oldest Map, the cluster's chores. */
public final class BackOffice extends Actor {
  private static final int MAX_COMMANDS = 256;
  private static final Duration BEAT = Duration.ofSeconds(5);

  /** Whoever adds a chore says so, and this finds one whose sender died first. */
  private static final int IDLE_BEATS = 12;

  private static final Handlers<BackOffice> HANDLERS =
      new Handlers<BackOffice>()
          .onRequest(Command_List.class, (office, _) -> office.listCommands())
          .onDeferredRequest(Command_Run.class, BackOffice::run)
          .onMessage(Chores_Wake.class, (office, _) -> office.doChores());

  private final Hosting hosting;
  private final Membership cluster;
  private final RandomGenerator seeds;
  private int commands;
  private int beatsToSkip;
  private boolean isInRound;
  private boolean isRoundOwed;

  /** On the process's first loop. */
  public BackOffice(ActorLoop loop, Hosting hosting, Membership cluster) {
    super(new Strand(loop, hosting.clock()), Registry.backOfficeOf(loop.id().incarnation()));
    this.hosting = hosting;
    this.cluster = cluster;
    seeds = hosting.randoms().apply("back office");
    start();
    every(BEAT, this::beat);
  }

  @Override
  protected void receive(Envelope post) throws InvalidProtocolBufferException {
    HANDLERS.dispatch(this, post);
  }

  private Command_Listed listCommands() {
    return Command_Listed.newBuilder()
        .addAllCommands(
            hosting.edition().get().office().commands().values().stream()
                .map(GameCommand::info)
                .toList())
        .build();
  }

  private void run(Command_Run order, Responder responder) {
    GameCommand command = hosting.edition().get().office().commands().get(order.getName());
    if (command == null) {
      throw new Refusal(ErrorCode.NO_SUCH_ENTITY, "the game has no command " + order.getName());
    }
    if (commands == MAX_COMMANDS) {
      throw new Refusal(ErrorCode.UNAVAILABLE, MAX_COMMANDS + " commands are running on this Map");
    }
    Message arguments = command.parse(order.getArguments());
    Clerk clerk = hire(order.getBy());
    commands++;
    clerk.ended().thenRunAsync(() -> commands--, strand());
    clerk
        .perform(admin -> outcomeOf(order, () -> command.run(admin, arguments)))
        .thenAcceptAsync(responder::reply, strand());
  }

  private Command_Ran outcomeOf(Command_Run order, Supplier<String> command) {
    Command_Ran.Builder outcome = Command_Ran.newBuilder();
    try {
      outcome.setResult(command.get());
    } catch (Refusal refusal) {
      outcome.setError(refusal.code()).setMessage("" + refusal.getMessage());
    } catch (RuntimeException | Error e) {
      loop().incidents().count(GameActor.FAILED, "the command " + order.getName(), e);
      outcome.setError(ErrorCode.CALL_FAILED_VALUE).setMessage("the command failed: " + e);
    }
    return outcome.build();
  }

  private void beat() {
    if (!isOnDuty()) {
      beatsToSkip = 0;
    } else if (!isInRound && beatsToSkip-- <= 0) {
      doChores();
    }
  }

  private void doChores() {
    isRoundOwed = isInRound;
    if (isInRound) {
      return;
    }
    isInRound = true;
    Clerk clerk = hire("the chores");
    ChoreRound round =
        new ChoreRound(
            clerk, by -> CompletableFuture.supplyAsync(() -> hire(by), strand()), this::isOnDuty);
    clerk.perform(_ -> round.run()).whenCompleteAsync(this::endRound, strand());
  }

  private void endRound(@Nullable Boolean areLeft, @Nullable Throwable error) {
    if (error != null) {
      loop().incidents().count(ChoreRound.FAILED, "" + error.getMessage(), error);
    }
    isInRound = false;
    beatsToSkip = Boolean.FALSE.equals(areLeft) ? IDLE_BEATS - 1 : 0;
    if (isRoundOwed) {
      doChores();
    }
  }

  /** For any thread. */
  private boolean isOnDuty() {
    return Registry.backOffices(cluster).indexOf(id()) == 0;
  }

  private Clerk hire(String by) {
    return new Clerk(
        new Strand(loop(), hosting.clock()),
        hosting.home(),
        hosting.edition().get(),
        new SplittableRandom(seeds.nextLong()),
        by);
  }
}
